// CAST drops the units of `950 MiB` and `1.2 GiB`. That is allowed only if the query tells the units apart itself.
import { asNumber } from "./rules.ts";
import type { Value } from "./values.ts";

/** A LIKE, GLOB or `instr` on a value. With no pattern, it is a `substr` that takes the value's end. */
export interface TextSearch {
  value: Value;
  pattern?: Value;
  /** The pattern may match anywhere. */
  isPart?: boolean;
}

export function searchesOf(name: string, [first, second]: Value[]): TextSearch[] {
  if (!first || !second) return [];
  if (name === "like" || name === "glob") return [{ value: second, pattern: first }];
  if (name === "instr") return [{ value: first, pattern: second, isPart: true }];
  return /^substr/.test(name) && !/^\d+$/.test(second.sql) ? [{ value: first }] : [];
}

function tellsApart({ pattern, isPart }: TextSearch, units: string[]): boolean {
  const literal = pattern?.kind().literal;
  // A pattern that is not a literal may come from a table of units.
  if (literal === undefined) return true;
  const pieces = literal.toLowerCase().split(/[%_*?]|\[.*?\]/);
  const matching = units
    .map((unit) => unit.toLowerCase())
    .filter((unit) => pieces.every((piece) => unit.includes(piece)))
    .filter((unit) => isPart || unit.endsWith(pieces.at(-1) ?? ""));
  return matching.length > 0 && matching.length < units.length;
}

export function checkCasts(casts: Value[], searches: TextSearch[]): void {
  for (const cast of casts) {
    const { units = [] } = cast.kind();
    if (!searches.some((search) => search.value.kind().units === units && tellsApart(search, units)))
      asNumber(cast);
  }
}
