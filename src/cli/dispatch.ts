import { takeWhile } from "es-toolkit";
import type { Cli } from "./cli.ts";
import { CliError } from "./failure.ts";
import { intentOf } from "./intent.ts";
import { commandLine, followUp } from "./invocation.ts";
import { readPipedInput } from "./terminal/piped-input.ts";

/** Questions and some commands both take these, so they do not show which of the two follows. */
const SHARED_FLAGS = ["--auto-approve", "--enable-api-write"];

function refusal(cli: Cli, words: string[], options: string[], meant?: string[]): CliError {
  const advice = meant
    ? `Did you mean: ${followUp(cli.options(), ...meant, ...(meant.includes("--help") ? [] : options))}`
    : `To see the commands: ${commandLine("--help")}`;
  return new CliError(
    "usage",
    `There is no command "${words.join(" ")}".`,
    `${advice}\nTo send it as a question: ${commandLine("ask", ...words)}`,
  );
}

/** Gives the arguments to parse, with `ask` before a question. It throws if they are a guess at a command. */
export async function dispatch(cli: Cli, args: string[]): Promise<string[]> {
  const leading = takeWhile(args, (arg) => SHARED_FLAGS.includes(arg));
  const reordered = [...args.slice(leading.length), ...leading];
  // This stops at the first option that is not global, so `-a NAME status` has no words and goes to `ask`.
  const { operands: words, unknown: options } = cli.program.parseOptions(reordered);
  if (words.length === 0) return args;
  const intent = intentOf(cli.program, cli.registry.otherNames, words);
  if (intent.kind === "command") return reordered;
  if (intent.kind === "guess") throw refusal(cli, words, options, intent.meant);
  if (intent.kind === "word") {
    const hasContext = options.some((option) => !SHARED_FLAGS.includes(option)) || (await readPipedInput());
    if (!hasContext) throw refusal(cli, words, options);
  }
  return ["ask", ...args];
}
