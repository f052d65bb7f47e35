import type { Command } from "commander";
import { isOneSlipFrom } from "../shared/spelling.ts";
import { CliError } from "./failure.ts";
import { commandLine } from "./invocation.ts";

/** Commands that take no arguments and are also how many questions begin. */
const QUESTION_OPENERS = ["list", "usage", "version"];

/** These never name a subcommand, so even `members of po1` is a sentence. */
const JOINING_WORDS = /^(of|for|on|in|at|to|from|with|without|and|or|is|are|that)$/i;

/** More words than this read as a sentence, unless the second one shows them to be a command. */
const COMMAND_WORDS = 3;

const namesIn = (command: Command): string[] => command.commands.map((child) => child.name());

const isLike = (word: string, name: string): boolean => word === name || isOneSlipFrom(word, name);

function continuesCommand(command: Command, word: string): boolean {
  const isId = /^[0-9a-f-]{8,}$/i.test(word);
  return isId || namesIn(command).some((name) => isLike(word, name));
}

function isQuestion(command: Command, words: string[]): boolean {
  const [name = "", second] = words;
  if (second === undefined || command.registeredArguments.some(({ variadic }) => variadic)) return false;
  if (QUESTION_OPENERS.includes(name)) return true;
  if (words.length > 2 && JOINING_WORDS.test(second)) return true;
  return words.length > COMMAND_WORDS && !continuesCommand(command, second);
}

function refuseMistypedCommand(program: Command, words: string[]): void {
  const [first = "", second] = words;
  const meant = program.commands.find(
    (command) =>
      isOneSlipFrom(first, command.name()) && (second === undefined || continuesCommand(command, second)),
  );
  if (!meant) return;
  throw new CliError(
    "usage",
    `There is no command "${first}". Did you mean "${meant.name()}"?`,
    `To send it as a question: ${commandLine("ask", ...words)}`,
  );
}

/**
 * Questions need no quotes, so their first word may be a command's name. This puts `ask` before such a
 * question, and refuses what is plainly a mistyped command so that it never reaches a model.
 */
export function markQuestion(program: Command, args: string[]): string[] {
  const { operands: words } = program.parseOptions(args);
  const [first, second] = words;
  const command = program.commands.find((candidate) =>
    [candidate.name(), ...candidate.aliases()].includes(first ?? ""),
  );
  if (command) return isQuestion(command, words) ? ["ask", ...args] : args;
  if (first === "help")
    return second === undefined || continuesCommand(program, second) ? args : ["ask", ...args];
  refuseMistypedCommand(program, words);
  return args;
}
