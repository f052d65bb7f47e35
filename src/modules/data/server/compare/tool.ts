import { maxBy, uniqBy } from "es-toolkit";
import { z } from "zod";
import { ResultId } from "../../../../core/engine/read-result.ts";
import { defineTool } from "../../../../core/engine/tool.ts";
import { type Results, requireUncut, UNPROVEN } from "../../../../core/platform/results.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { type ResultPage, toRowLines } from "../../../../shared/tables.ts";
import { compareSides, type Side } from "./compare.ts";

const PREVIEW_ROWS = 100;

interface Names {
  left: string;
  right: string;
}

/** An API nests what a table keeps in one column: its `site.slug` is the table's `site`. */
const NESTED = [".slug", ".value", ".name", ".address", ""];

const candidates = ({ columns }: ResultPage, name: string): string[] =>
  NESTED.flatMap((suffix) =>
    columns.filter((column) => column.toLowerCase() === (name + suffix).toLowerCase()),
  );

function requireCandidates(side: string, page: ResultPage, name: string): string[] {
  // An empty list from an API has no columns at all.
  const found = page.columns.length === 0 ? [name] : candidates(page, name);
  if (found.length > 0) return found;
  throw new ApiError(
    "invalid_request",
    `The ${side} result has no column "${name}". Its columns are: ${page.columns.join(", ")}`,
  );
}

/** Of the columns that two names could mean, the pair with most values in common on their first pages. */
function bestPair(a: ResultPage, b: ResultPage, names: Names): Names {
  const valuesOf = ({ columns, items }: ResultPage, column: string): Set<string> =>
    new Set(
      items.flatMap((row) => row[columns.indexOf(column)] ?? []).map((cell) => String(cell).toLowerCase()),
    );
  const pairs = requireCandidates("left", a, names.left).flatMap((left) =>
    requireCandidates("right", b, names.right).map((right) => ({ left, right })),
  );
  return maxBy(pairs, ({ left, right }) => valuesOf(a, left).intersection(valuesOf(b, right)).size) ?? names;
}

async function readSide(results: Results, id: string, names: string[]): Promise<Side> {
  const rows: Side = [];
  for (let offset: string | null = "0"; offset !== null; ) {
    const page = await results.read(id, Number(offset), LIMITS.pageItems);
    const positions = names.map((name) => page.columns.indexOf(name));
    rows.push(...page.items.map((row) => positions.map((at) => row[at] ?? null)));
    offset = page.next;
  }
  return rows;
}

const Column = z.string().max(200);

const Pair = z.union([Column, z.object({ left: Column, right: Column })]);

const pairOf = (pair: z.infer<typeof Pair>): Names =>
  typeof pair === "string" ? { left: pair, right: pair } : pair;

export const compareResults = defineTool({
  name: "compare_results",
  description:
    "Join all rows of two earlier results on a key. Lists what is only on the left, only on the right, and each field that differs.",
  schema: z.object({
    left: ResultId,
    right: ResultId,
    key: Pair.describe("A column in both, or its name on each side"),
    fields: z.array(Pair).max(100).optional().describe("By default, every column that both have, except id"),
    ignore_case: z.boolean().default(false).describe("For the fields. Keys always ignore case"),
  }),
  effect: "read",
  async run({ left, right, key, fields, ignore_case }, { results }) {
    const [a, b] = await Promise.all([
      results.read(left, 0, LIMITS.pageItems),
      results.read(right, 0, LIMITS.pageItems),
    ]);
    requireUncut("The left result", a);
    requireUncut("The right result", b);
    const resolve = (pair: z.infer<typeof Pair>): Names => bestPair(a, b, pairOf(pair));
    const keys = resolve(key);
    const inBoth = [...a.columns, ...b.columns].filter(
      (name) => !/^id$/i.test(name) && [a, b].every((page) => candidates(page, name).length > 0),
    );
    const pairs = uniqBy((fields ?? inBoth).map(resolve), (pair) => `${pair.left}\n${pair.right}`).filter(
      (pair) => pair.left !== keys.left || pair.right !== keys.right,
    );

    const sideOf = (side: "left" | "right", id: string): Promise<Side> =>
      readSide(
        results,
        id,
        [keys, ...pairs].map((pair) => pair[side]),
      );
    const labels = pairs.map((pair) => pair.left);
    const { findings, counts } = compareSides(
      await sideOf("left", left),
      await sideOf("right", right),
      labels,
      ignore_case,
    );

    const columns = [keys.left, "status", "field", "left", "right"];
    const kept = findings.slice(0, LIMITS.resultRows);
    const complete = a.complete && b.complete;
    return {
      complete,
      ...(!complete && {
        warning: `The ${a.complete ? "right" : "left"} result ${UNPROVEN} Rows may only seem to be missing from it.`,
      }),
      counts,
      compared:
        pairs
          .map((pair) => (pair.left === pair.right ? pair.left : `${pair.left} = ${pair.right}`))
          .join(", ") || "only the keys",
      columns,
      rows: kept.slice(0, PREVIEW_ROWS),
      row_count: findings.length,
      result_id: await results.save({
        ...toRowLines(columns, kept),
        rowCount: findings.length,
        unproven: !complete,
      }),
    };
  },
});
