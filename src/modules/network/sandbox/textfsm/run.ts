import { clip } from "../../../../shared/text.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import type { Trial } from "../../contract/parsers.ts";
import { fail, TemplateError } from "./errors.ts";
import { Guard } from "./guard.ts";
import { Records } from "./records.ts";
import type { Rule, Template } from "./template.ts";

const UNMATCHED_KEPT = 50;
const LINE_CHARS_SHOWN = 200;

/** Where Python's `splitlines` splits. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are line breaks
const LINE_BREAK = /\r\n|[\n-\r\x1c-\x1e\x85\u2028\u2029]/;

export interface Run extends Trial {
  /** Whether any rule matched a line that is not blank. */
  recognised: boolean;
  /** The first line of each piece of data that is in no row. Only a template with marks reports these. */
  lost: string[];
}

export function runTemplate(template: Template, text: string): Run {
  const { values, states } = template;
  const budget = { steps: NETWORK_LIMITS.templateSteps + NETWORK_LIMITS.templateStepsPerChar * text.length };
  const records = new Records(values);
  const guard = new Guard(template);
  const run: Run = {
    rows: records.rows,
    unmatched: [],
    unmatched_count: 0,
    recognised: false,
    lost: guard.lost,
  };
  let state = "Start";

  function record(): void {
    const count = records.rows.length;
    if (guard.isHeadingMissed) records.clear({ keepsFilldown: true });
    else records.record();
    guard.endRecord({ isDropped: records.rows.length === count });
  }

  function clear(keepsFilldown: boolean): void {
    records.clear({ keepsFilldown });
    guard.endRecord({ isDropped: true });
    if (!keepsFilldown) guard.endSection();
  }

  /** Says whether the rule matched. */
  function apply(rule: Rule, line: string): boolean {
    const { match, recordAction, lineAction, target } = rule;
    const captures = match(line, budget);
    if (!captures) return false;
    if (guard.isRepeat(rule)) record();
    guard.see(rule, line, captures);
    for (const [name, captured] of captures) records.assign(name, captured, budget);
    if (recordAction === "Record") record();
    else if (recordAction?.startsWith("Clear")) clear(recordAction === "Clear");
    if (lineAction === "Error") fail(`The rule raised an error${target ? `, ${target}` : ""}.`);
    state = target ?? state;
    return true;
  }

  function read(line: string, number: number): boolean {
    let isMatched = false;
    for (const rule of states.get(state) ?? []) {
      try {
        if (!apply(rule, line)) continue;
      } catch (error) {
        if (error instanceof TemplateError)
          error.message = `Line ${rule.line}: ${error.message} It was reading line ${number} of the text: ${clip(line, LINE_CHARS_SHOWN)}`;
        throw error;
      }
      isMatched = true;
      if (rule.lineAction !== "Continue") break;
    }
    return isMatched;
  }

  const lines = text.split(LINE_BREAK);
  if (lines.at(-1) === "") lines.pop();
  for (const [index, line] of lines.entries()) {
    const isMatched = read(line, index + 1);
    if (isMatched) run.recognised ||= line.trim() !== "";
    else if (line.trim() !== "") {
      guard.skip();
      if (++run.unmatched_count <= UNMATCHED_KEPT)
        run.unmatched.push({ line: index + 1, text: clip(line, LINE_CHARS_SHOWN) });
    }
    if (state === "End" || state === "EOF") break;
  }
  if (state !== "End" && !states.has("EOF")) record();
  if (guard.mixedAt) run.mixed_at = clip(guard.mixedAt.trim(), LINE_CHARS_SHOWN);
  return run;
}
