// CAST takes the digits of `950 MiB` and `1.2 GiB` alike. That is meant only if the query tells the units apart.
import { asNumber } from "./rules.ts";
import type { Value } from "./values.ts";

/** A search in a value's text. With no pattern, it takes the value's end. */
export interface Look {
  value: Value;
  pattern?: Value;
  /** The pattern may match anywhere. */
  isPart?: boolean;
}

export function looksOf(name: string, [first, second]: Value[]): Look[] {
  if (!first || !second) return [];
  if (name === "like" || name === "glob") return [{ value: second, pattern: first }];
  if (name === "instr") return [{ value: first, pattern: second, isPart: true }];
  return /^substr/.test(name) && !/^\d+$/.test(second.sql) ? [{ value: first }] : [];
}

function tellsApart({ pattern, isPart }: Look, units: string[]): boolean {
  const literal = pattern?.kind().literal;
  // It may come from a table of units.
  if (literal === undefined) return true;
  const pieces = literal.toLowerCase().split(/[%_*?]|\[.*?\]/);
  const matching = units
    .map((unit) => unit.toLowerCase())
    .filter((unit) => pieces.every((piece) => unit.includes(piece)))
    .filter((unit) => isPart || unit.endsWith(pieces.at(-1) ?? ""));
  return matching.length > 0 && matching.length < units.length;
}

export function checkCasts(casts: Value[], looks: Look[]): void {
  for (const cast of casts) {
    const { units = [] } = cast.kind();
    if (!looks.some((look) => look.value.kind().units === units && tellsApart(look, units))) asNumber(cast);
  }
}
