// JSON inside other text: a log line, a pasted reply, a slash command's body.

import { attempt, isEqual } from "es-toolkit";

const OPENS = /\{\s*"/g;
const STRING_OR_BRACE = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[{}]/g;

/** Where the object that opens at `start` closes, or the text's end. */
function endOf(text: string, start: number): number {
  STRING_OR_BRACE.lastIndex = start;
  for (let depth = 0, found = STRING_OR_BRACE.exec(text); found; found = STRING_OR_BRACE.exec(text)) {
    if (found[0] === "{") depth++;
    else if (found[0] === "}" && --depth === 0) return STRING_OR_BRACE.lastIndex;
  }
  return text.length;
}

/** Keeps the digits of a number that a double would round. */
const exactly = (_name: string, value: unknown, context?: { source?: string }): unknown =>
  typeof value === "number" && context?.source && String(value) !== context.source
    ? new ExactNumber(context.source)
    : value;

class ExactNumber {
  readonly source: string;
  constructor(source: string) {
    this.source = source;
  }
  toJSON(): unknown {
    return (JSON as unknown as { rawJSON(text: string): unknown }).rawJSON(this.source);
  }
}

/** Passes each JSON object through `inData` and the text between them through `inText`. An unchanged object keeps its spelling. */
export function mapEmbeddedJson(
  text: string,
  inData: (data: unknown) => unknown,
  inText: (text: string) => string,
): string {
  let mapped = "";
  let done = 0;
  for (let from = 0; ; ) {
    OPENS.lastIndex = from;
    const start = OPENS.exec(text)?.index;
    if (start === undefined) return mapped + inText(text.slice(done));
    from = endOf(text, start);
    const source = text.slice(start, from);
    const [, spelling] = attempt(() => {
      const data: unknown = JSON.parse(source, exactly);
      const changed = inData(data);
      return isEqual(changed, data) ? source : JSON.stringify(changed, null, source.includes("\n") ? 2 : 0);
    });
    if (spelling === null) continue;
    mapped += inText(text.slice(done, start)) + spelling;
    done = from;
  }
}

function changedStrings(before: unknown, after: unknown): [string, unknown][] {
  if (before === after) return [];
  if (typeof before === "string") return [[before, after]];
  if (typeof before !== "object" || before === null) return [];
  return Object.entries(before).flatMap(([key, inner]) => changedStrings(inner, Object(after)[key] ?? inner));
}

/** Changes only the strings that `inData` changes, so that the text keeps its lines. */
export function mapJsonStrings(text: string, inData: (data: unknown) => unknown): string {
  const changed = new Map<unknown, unknown>();
  const note = (data: unknown): unknown => {
    for (const [before, after] of changedStrings(data, inData(data))) changed.set(before, after);
    return data;
  };
  mapEmbeddedJson(text, note, (between) => between);
  if (changed.size === 0) return text;
  return text.replace(STRING_OR_BRACE, (token) => {
    const after = token.length > 1 ? changed.get(attempt(() => JSON.parse(token))[1]) : undefined;
    return after === undefined ? token : JSON.stringify(after);
  });
}
