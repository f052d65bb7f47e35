// A question needs no quotes, so the words on a command line may be a command, a question, or a guess at a
// command. A guess must not reach the model, which would charge for it. The rule is that a short line, with no
// sign of being a sentence, is a guess if it is one word, starts with a command's name, or has a command's verb.
import type { Command } from "commander";
import { isOneSlipFrom } from "../shared/spelling.ts";

export type Intent =
  | { kind: "command" | "question" }
  /** One word that resembles no command. It is a question only if something else comes with it, such as a file. */
  | { kind: "word" }
  /** `meant` is the nearest command line, if there is one. */
  | { kind: "guess"; meant?: string[] };

/** Verbs that command lines use, grouped by meaning. */
const VERBS = [
  ["list", "ls"],
  ["show", "get", "describe", "view", "inspect", "open", "tail"],
  ["add", "create", "new", "register", "invite", "install", "import"],
  ["remove", "rm", "delete", "revoke", "drop", "uninstall"],
  ["use", "switch"],
  ["set", "update", "edit", "change"],
  ["run", "start", "exec", "apply"],
  ["search", "find"],
];

/** As a second word these mark a command after any noun. The other verbs could end a phrase, as in "packet drop". */
const CLEAR_VERB = /^(list|ls|show|get|describe|add|create|remove|rm|delete|set|sync|cancel)(-|$)/;

const SENTENCE_WORD =
  /^(of|for|on|in|at|to|from|with|without|and|or|is|are|that|the|my|please|what|which|who|why|how)$/i;

const GREETING = /^(hello|hi|hey)$/;

const MOST_COMMAND_WORDS = 3;

const COMMAND: Intent = { kind: "command" };
const QUESTION: Intent = { kind: "question" };

const synonymsOf = (word = ""): string[] => VERBS.find((verbs) => verbs.includes(word)) ?? [];

const singular = (word: string): string => word.replace(/s$/, "");

const childNamed = (parent: Command | undefined, word = ""): Command | undefined =>
  parent?.commands.find((child) => [child.name(), ...child.aliases()].includes(word));

const childLike = ({ commands }: Command, word: string): Command | undefined =>
  commands.find((child) => singular(child.name()) === singular(word)) ??
  commands.find((child) => synonymsOf(word).includes(child.name())) ??
  commands.find((child) => isOneSlipFrom(word, child.name()));

const pathOf = (command: Command): string[] =>
  command.parent ? [...pathOf(command.parent), command.name()] : [];

const takes = ({ registeredArguments }: Command, words: string[]): boolean =>
  words.length <= registeredArguments.length || registeredArguments.some(({ variadic }) => variadic);

/** Addresses, paths and the like are not counted, since they are more often arguments than prose. */
function isSentence(words: string[]): boolean {
  if (/[?？]$/.test(words.at(-1) ?? "") || /\P{ASCII}/u.test(words[1] ?? "")) return true;
  if (words.length > 2 && words.some((word) => SENTENCE_WORD.test(word))) return true;
  return words.filter((word) => /^[\p{L}\d',]+$/u.test(word)).length > MOST_COMMAND_WORDS;
}

/** Whether the words after a command's exact name continue that command. */
function continues(command: Command, rest: string[]): boolean {
  const [next] = rest;
  if (next === "help" && command.commands.length > 0) return rest.length <= 2;
  if (next === undefined || childNamed(command, next) || /^[0-9a-f-]{8,}$/i.test(next)) return true;
  return takes(command, rest) && (command.name() === "ask" || rest.length === 1 || !SENTENCE_WORD.test(next));
}

/** Points to `command`, or to the subcommand that the first of the other words means. */
function pointTo(command: Command, rest: string[]): Intent {
  const guess = (to: Command, words: string[]): Intent => ({
    kind: "guess",
    meant: [...pathOf(to), ...(takes(to, words) ? words : [])],
  });
  if (command.commands.length === 0) return guess(command, rest);
  const [verb = "show", ...others] = rest;
  const listing = childNamed(command, "list");
  // "get threads" names no thread, so it asks for them all.
  if (listing && others.length === 0 && synonymsOf(verb.toLowerCase()).includes("show"))
    return guess(listing, []);
  const child = childLike(command, verb.toLowerCase());
  if (child) return guess(child, others);
  return { kind: "guess", meant: [...pathOf(command), ...(rest.length > 0 ? ["--help"] : [])] };
}

/** Every command by its names, and by the other names that modules have registered. */
function namesOf(program: Command, otherNames: Record<string, string>): [name: string, command: Command][] {
  const own = program.commands.map((command) => [command.name(), command.name()] as const);
  return [...own, ...Object.entries(otherNames)].map(([name, path]) => {
    const command = path.split(" ").reduce<Command | undefined>(childNamed, program);
    if (!command) throw new Error(`"${name}" is another name for "${path}", which is not a command.`);
    return [name, command];
  });
}

function helpIntent(program: Command, words: string[], topic: Command | undefined): Intent {
  if (isSentence(words) || (words.length > 2 && !topic)) return QUESTION;
  if (words[0] === "help" && (words.length === 1 || childNamed(program, words[1]))) return COMMAND;
  return { kind: "guess", meant: [...(topic ? pathOf(topic) : []), "--help"] };
}

/** `words` are the command line's arguments, less its options. */
export function intentOf(program: Command, otherNames: Record<string, string>, words: string[]): Intent {
  const rest = words.slice(1);
  const [first = "", second = ""] = words.map((word) => word.toLowerCase());
  const names = namesOf(program, otherNames);
  const named = (word: string): Command | undefined =>
    names.find(([name]) => singular(name) === singular(word))?.[1];

  // A quoted question, a slash command, or a word that is not in English letters.
  if (!/^[a-z][\w-]*$/.test(first)) return QUESTION;
  if (first === "help") return helpIntent(program, words, named(second));
  const exact = childNamed(program, words[0]);
  if (exact && continues(exact, rest)) return COMMAND;

  const noun = named(first);
  const similar =
    noun ?? program.commands.find((each) => each.name() !== "ask" && isOneSlipFrom(first, each.name()));
  const child = similar && second ? childLike(similar, second) : undefined;
  // However long the line is, it is a guess if a subcommand would take all of it, or was only misspelt.
  if (similar && child && (takes(child, rest.slice(1)) || (exact && isOneSlipFrom(second, child.name()))))
    return pointTo(similar, rest);
  if (isSentence(words) || GREETING.test(first)) return QUESTION;

  const pair = named(`${first} ${second}`);
  if (pair) return pointTo(pair, rest.slice(1));
  const isVerb = synonymsOf(first).length > 0;
  const other = named(second);
  const object = other && (isVerb || childNamed(other, first)) ? other : undefined;
  if (object) return pointTo(object, [...(object.commands.length > 0 ? [first] : []), ...rest.slice(1)]);
  // In "list devices", the first word is a verb and not the command `list`.
  if (similar && (takes(similar, rest) || (noun && !isVerb))) return pointTo(similar, rest);
  if (CLEAR_VERB.test(second) || (isVerb && rest.length === 0)) return { kind: "guess" };
  // A word with a capital letter or a digit, such as OSPF or R1, names a subject.
  return rest.length === 0 && /^[a-z-]+$/.test(words[0] ?? "") ? { kind: "word" } : QUESTION;
}
