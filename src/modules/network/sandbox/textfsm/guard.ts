// TextFSM skips a line that no rule matches. If that line began a record, its fields land in the record before.
import type { Captures } from "./regex/match.ts";
import type { Rule, Template, Value } from "./template.ts";

/**
 * Named groups by which a template says how its output is built. Python's textfsm ignores them.
 * - `_unread`: this line holds data that the template cannot read.
 * - `_once`: a record has one such line, so a second one ends the record.
 * - `_once_a_section`: there is one between two `Clearall`s, so a second one is under a heading that was missed.
 */
export const MARKS = ["_unread", "_once", "_once_a_section"] as const;
export type Mark = (typeof MARKS)[number];

const OPENING_LINES = 3;

const isOwn = ({ options }: Value): boolean => !options.includes("Filldown") && !options.includes("Fillup");

/** Applies a template's marks. In a template with none, it detects records that have run together. */
export class Guard {
  /** For each piece of data that is in no row, its first line. */
  readonly lost: string[] = [];
  /** A line at which a template with no marks wrote one record over another. */
  mixedAt: string | undefined;
  /** The section's heading was missed, so its records would get the `Filldown` values of another. */
  isHeadingMissed = false;

  readonly #isMarked: boolean;
  readonly #isWatched: boolean;
  readonly #own: Map<string, Value>;
  readonly #inSection = new Set<Rule>();
  /** The rules that have matched in this record, with what they took and how many lines were skipped by then. */
  readonly #inRecord = new Map<Rule, { place: number; taken: string; skipped: number }>();
  readonly #rewritten = new Set<Rule>();
  /** The first line that shows a real record has begun. It is reported as lost if the record is dropped. */
  #firstLine: string | undefined;
  #skipped = 0;
  #hasRestarted = false;

  constructor({ values, states }: Template) {
    const rules = [...states.values()].flat();
    this.#isMarked = rules.some(({ mark }) => mark);
    this.#isWatched = !this.#isMarked && rules.some(({ recordAction }) => recordAction === "Record");
    this.#own = new Map(values.filter(isOwn).map((value) => [value.name, value]));
  }

  skip(): void {
    this.#skipped++;
  }

  /** Whether the rule's line shows that the record being filled is over. */
  isRepeat(rule: Rule): boolean {
    if (rule.mark === "_once_a_section") return this.#inSection.has(rule);
    return rule.mark === "_once" && this.#inRecord.has(rule);
  }

  see(rule: Rule, line: string, captures: Captures): void {
    const own = captures.flatMap(([name, text]) => {
      const value = this.#own.get(name);
      return value && !value.options.includes("List") ? [{ ...value, text }] : [];
    });
    const taken = own.map(({ text }) => text).join("\n");
    const before = this.#inRecord.get(rule);
    const place = before?.place ?? this.#inRecord.size;
    if (own.length > 0 || rule.mark) this.#inRecord.set(rule, { place, taken, skipped: this.#skipped });

    // A second address or address family repeats one rule, or only late ones. A second record repeats an early one too.
    if (this.#isWatched && before && before.skipped < this.#skipped) {
      this.#hasRestarted ||= place < OPENING_LINES;
      if (before.taken !== taken) this.#rewritten.add(rule);
      if (this.#hasRestarted && this.#rewritten.size > 1) this.mixedAt ??= line;
    }
    if (!this.#isMarked || this.isHeadingMissed) return;
    if (rule.mark === "_once" || own.some(({ options }) => options.includes("Required")))
      this.#firstLine ??= line;
    if (rule.mark === "_once_a_section") {
      this.isHeadingMissed = this.#inSection.has(rule);
      this.#inSection.add(rule);
    }
    if (rule.mark === "_unread" || this.isHeadingMissed) this.lost.push(line);
  }

  endRecord({ isDropped }: { isDropped: boolean }): void {
    if (isDropped && this.#firstLine) this.lost.push(this.#firstLine);
    this.#firstLine = undefined;
    this.#inRecord.clear();
    this.#rewritten.clear();
    this.#hasRestarted = false;
  }

  endSection(): void {
    this.#inSection.clear();
    this.isHeadingMissed = false;
  }
}
