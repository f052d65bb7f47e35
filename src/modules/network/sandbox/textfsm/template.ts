import { clip } from "../../../../shared/text.ts";
import { at, fail } from "./errors.ts";
import { MARKS, type Mark } from "./guard.ts";
import { type Matcher, matcherOf } from "./regex/match.ts";
import { parsePattern } from "./regex/parse.ts";

const OPTIONS = ["Filldown", "Fillup", "Key", "List", "Required"] as const;
type Option = (typeof OPTIONS)[number];

export interface Value {
  name: string;
  /** In the order written, which decides what `Required` sees of a `List`. */
  options: Option[];
  pattern: string;
  /** For a `List` whose pattern has named groups. */
  nested: Matcher | undefined;
}

export interface Rule {
  line: number;
  match: Matcher;
  mark: Mark | undefined;
  lineAction: string | undefined;
  recordAction: string | undefined;
  /** The next state or, after `Error`, the message. */
  target: string | undefined;
}

export interface Template {
  values: Value[];
  states: Map<string, Rule[]>;
}

const MAX_NAME_CHARS = 48;
const WORD = "[\\p{L}\\p{N}_]+";
const LINE_ACTION = "Continue|Next|Error";
const RECORD_ACTION = "Clear|Clearall|Record|NoRecord";
const ACTION = new RegExp(
  `^(?:\\s+(?:(${LINE_ACTION})(?:\\.(${RECORD_ACTION}))?|(${RECORD_ACTION})))?(?:\\s+(${WORD}|".*"))?$`,
  "u",
);
const STATE_NAME = new RegExp(`^(?!(?:${LINE_ACTION}|${RECORD_ACTION})$)${WORD}$`, "u");

function readOptions(written: string): Option[] {
  const options = written
    .split(",")
    .map(
      (word) =>
        OPTIONS.find((option) => option === word) ??
        fail(`"${word}" is not an option. Write: Value [${OPTIONS.join(",")}] NAME (pattern)`),
    );
  return new Set(options).size < options.length ? fail("An option is given twice.") : options;
}

function readValue(line: string, earlier: Value[]): Value {
  const words = line.split(" ").slice(1);
  if (words.length < 2) fail("Expected: Value [options] NAME (pattern)");
  const options = words[1]?.startsWith("(") ? [] : readOptions(words.shift() ?? "");
  const [name = "", ...rest] = words;
  const pattern = rest.join(" ");
  if (name.length > MAX_NAME_CHARS) fail(`A name has at most ${MAX_NAME_CHARS} characters.`);
  if (earlier.some((value) => value.name.toLowerCase() === name.toLowerCase()))
    fail(`${name} is declared twice.`);
  if (!/^\(.*\)$/s.test(pattern)) fail(`The pattern of ${name} must be in parentheses, after one space.`);
  const parsed = options.includes("List") ? parsePattern(pattern) : undefined;
  return { name, options, pattern, nested: parsed?.names.size ? matcherOf(parsed) : undefined };
}

function substitute(written: string, values: Value[]): string {
  if (values.length === 0) return written;
  const used = new Set<string>();
  return written.replace(/\$(?:(\$)|([a-z_]\w*)|\{([a-z_]\w*)\})?/gi, (_, dollar, bare, braced) => {
    if (dollar) return "$";
    const name: string = bare ?? braced ?? fail("A lone $ is not allowed. Write $$ for the end of the line.");
    const value = values.find((each) => each.name === name) ?? fail(`There is no Value named ${name}.`);
    if (used.has(name)) fail(`${name} appears twice in one rule.`);
    used.add(name);
    return `(?P<${name}>${value.pattern.slice(1)}`;
  });
}

function readRule(text: string, line: number, values: Value[]): Rule {
  if (!/^( {1,2}|\t)\^/.test(text))
    fail("A rule starts with one or two spaces and ^, and a blank line comes before the next state.");
  const [, written = text.trim(), action = ""] = /^(.*)\s->(.*)$/s.exec(text.trim()) ?? [];
  const [, lineAction, afterDot, alone, target] =
    ACTION.exec(action) ?? fail(`"->${action}" is not an action. Write, for instance: -> Next.Record State`);
  if (lineAction === "Continue" && target) fail("Continue cannot change the state.");
  if (lineAction !== "Error" && target?.startsWith('"')) fail("Only Error takes a message.");
  const pattern = parsePattern(substitute(written, values));
  const mark = MARKS.find((name) => pattern.names.has(name) && !values.some((value) => value.name === name));
  return { line, match: matcherOf(pattern), mark, lineAction, recordAction: afterDot ?? alone, target };
}

function checkStateName(text: string, states: Template["states"]): void {
  if (text.startsWith("Value ")) fail("Every Value goes at the top, with no blank line between them.");
  if (text.trimStart().startsWith("^")) fail("This rule is in no state. A blank line ends a state.");
  if (!STATE_NAME.test(text) || text.length > MAX_NAME_CHARS)
    fail(`"${clip(text, 60)}" is not a valid state name.`);
  if (states.has(text)) fail(`The state ${text} is declared twice.`);
}

function checkStates(states: Template["states"]): void {
  if (!states.has("Start")) fail("The template has no Start state.");
  for (const [name, rules] of states) {
    for (const { line, lineAction, target } of rules) {
      if (name === "End" || name === "EOF") fail(`Line ${line}: The ${name} state cannot have rules.`);
      if (target && lineAction !== "Error" && target !== "End" && target !== "EOF" && !states.has(target))
        fail(`Line ${line}: There is no state named ${target}.`);
    }
  }
}

export function readTemplate(source: string): Template {
  const values: Value[] = [];
  const states: Template["states"] = new Map();
  let isInValues = /^Value /m.test(source.replace(/^\ufeff/, ""));
  let rules: Rule[] | undefined;

  function readLine(text: string, line: number): void {
    if (text.trimStart().startsWith("#")) return;
    if (text === "") {
      isInValues &&= values.length === 0;
      rules = undefined;
    } else if (isInValues) {
      if (!text.startsWith("Value ")) fail("Expected a Value, or a blank line after the last one.");
      values.push(readValue(text, values));
    } else if (rules) {
      rules.push(readRule(text, line, values));
    } else {
      if (line === 1) fail("A template starts with its Value lines.");
      checkStateName(text, states);
      rules = [];
      states.set(text, rules);
    }
  }

  const lines = source.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  for (const [index, text] of lines.entries())
    at(`Line ${index + 1}`, () => readLine(text.trimEnd(), index + 1));
  checkStates(states);
  return { values, states };
}
