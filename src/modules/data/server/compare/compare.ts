import { union } from "es-toolkit";
import type { Cell } from "../../../../shared/tables.ts";

/** One side's rows, cut down to the key and then the fields to compare. */
export type Side = Cell[][];

type Finding = [
  key: string,
  status: "only_left" | "only_right" | "differs" | "duplicate_key",
  field: string | null,
  left: Cell,
  right: Cell,
];

export interface Comparison {
  findings: Finding[];
  counts: {
    same: number;
    differing: number;
    only_left: number;
    only_right: number;
    duplicate_keys: number;
    without_key: number;
  };
}

const textOf = (cell: Cell | undefined): string => String(cell ?? "").trim();

const PREFIX_LENGTH = /(?<=^(\d{1,3}\.){3}\d{1,3}|^[\da-f]*:[\da-f:]+)\/\d{1,3}$/i;

/** SQLite has no booleans, so a table keeps 1 where an API says true. */
const numberOf = (text: string): number => Number(text.replace(/^true$/i, "1").replace(/^false$/i, "0"));

/** Two texts are compared as text, so version 17.10 is not 17.1. An address may have its prefix length on one side only. */
function isSame(left: Cell | undefined, right: Cell | undefined, ignoreCase: boolean): boolean {
  const [a = "", b = ""] = [left, right].map((cell) =>
    ignoreCase ? textOf(cell).toLowerCase() : textOf(cell),
  );
  if (a === b) return true;
  if (a !== "" && b !== "" && (typeof left === "number" || typeof right === "number"))
    return numberOf(a) === numberOf(b);
  return a.replace(PREFIX_LENGTH, "") === b || b.replace(PREFIX_LENGTH, "") === a;
}

/** Joins two lists on a key, whatever its letter case. A key that repeats is reported, since any pairing would be a guess. */
export function compareSides(left: Side, right: Side, fields: string[], ignoreCase: boolean): Comparison {
  const index = (rows: Side): Map<string, Side> => Map.groupBy(rows, ([key]) => textOf(key).toLowerCase());
  const [lefts, rights] = [index(left), index(right)];
  const without_key = (lefts.get("")?.length ?? 0) + (rights.get("")?.length ?? 0);
  const counts = { same: 0, differing: 0, only_left: 0, only_right: 0, duplicate_keys: 0, without_key };
  const findings: Finding[] = [];

  const keys = union([...lefts.keys()], [...rights.keys()]).filter(Boolean);
  for (const folded of keys.sort(new Intl.Collator("en", { numeric: true }).compare)) {
    const [ours, theirs] = [lefts.get(folded) ?? [], rights.get(folded) ?? []];
    const [[a], [b]] = [ours, theirs];
    const key = textOf((a ?? b)?.[0]);
    if (ours.length > 1 || theirs.length > 1) {
      counts.duplicate_keys++;
      findings.push([key, "duplicate_key", "(rows)", ours.length, theirs.length]);
    } else if (!a || !b) {
      const status = a ? "only_left" : "only_right";
      counts[status]++;
      findings.push([key, status, null, null, null]);
    } else {
      const differing = fields.flatMap((field, at): Finding[] =>
        isSame(a[at + 1], b[at + 1], ignoreCase)
          ? []
          : [[key, "differs", field, a[at + 1] ?? null, b[at + 1] ?? null]],
      );
      counts[differing.length > 0 ? "differing" : "same"]++;
      findings.push(...differing);
    }
  }
  return { findings, counts };
}
