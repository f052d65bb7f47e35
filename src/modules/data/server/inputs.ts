// Finds the handles and files that a query is given as tables.
import { sumBy } from "es-toolkit";
import { completeness, UNPROVEN } from "../../../core/platform/results.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { Id } from "../../../shared/common.ts";
import { ApiError, notFound, unlessMissing } from "../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import type { ResultPage, RowLines } from "../../../shared/tables.ts";
import { openOriginal, requireFile } from "../../files/server/index.ts";
import type { SqlInputs } from "../contract/data.ts";
import { DATA_LIMITS } from "../contract/limits.ts";
import type { Incoming } from "./import.ts";

export interface Input extends Incoming, Pick<ResultPage, "complete" | "cut"> {
  name: string;
  bytes: number;
}

type Named = [name: string, id: string];

/** Code takes inputs by file names, so models give those here too, and then leave the ending out of the query. */
const tableName = (name: string): string => name.trim().replace(/\.(csv|tsv|jsonl?|ndjson|xlsx)$/i, "");

/** The inputs that a statement names. No other can change its rows, or make them incomplete. */
export function namedIn(sql: string, inputs: SqlInputs = {}): Named[] {
  const isIn = (name: string): boolean =>
    name !== "" &&
    new RegExp(`(?<![\\p{L}\\d_]|(?<!main)\\.)${RegExp.escape(name)}(?![\\p{L}\\d_])`, "iu").test(sql);
  const given = Object.entries(inputs);
  if (given.length > DATA_LIMITS.sqlInputs)
    throw new ApiError("too_large", `A query takes at most ${DATA_LIMITS.sqlInputs} inputs.`);
  return given.flatMap(([name, id]): Named[] => {
    const used = [name, tableName(name)].find(isIn);
    return used ? [[used, id]] : [];
  });
}

/** An empty list has no columns, and a table needs one. */
const resultOf = ({ columns }: Pick<RowLines, "columns">): Input["input"] => ({
  kind: "result",
  columns: columns.length > 0 ? columns : ["value"],
});

export const inputOf = (name: string, rows: RowLines): Input => ({
  name,
  bytes: rows.lines.length,
  open: () => new Blob([rows.lines]).stream(),
  input: resultOf(rows),
  ...completeness(rows),
});

async function openInput(workspace: Workspace, [name, given]: Named): Promise<Input> {
  const id = Id.safeParse(given).data;
  const result = id && (await workspace.results.open(id).catch(unlessMissing));
  if (result)
    return {
      name,
      bytes: result.bytes,
      open: result.lines,
      input: resultOf(result),
      ...completeness(result),
    };
  const file = await requireFile(workspace, given).catch(unlessMissing);
  if (!file) throw notFound(`The result or file "${given}"`);
  return {
    name,
    bytes: file.size,
    open: async () => (await openOriginal(workspace, file)).body,
    input: { kind: "file", filename: file.name, options: {} },
    complete: true,
  };
}

export async function openInputs(workspace: Workspace, named: Named[]): Promise<Input[]> {
  if (new Set(named.map(([name]) => name.toLowerCase())).size < named.length)
    throw new ApiError("invalid_request", "Two inputs have one name. SQL ignores the case of its letters.");
  const inputs = await Promise.all(named.map((each) => openInput(workspace, each)));
  if (sumBy(inputs, ({ bytes }) => bytes) > LIMITS.fileBytes)
    throw new ApiError(
      "too_large",
      `The inputs are larger than the limit of ${formatBytes(LIMITS.fileBytes)}. Save one as a table, or fetch fewer rows.`,
    );
  return inputs;
}

/** What is computed from a part is itself a part, however few rows it has. */
export function shortfallOf(
  inputs: Input[],
): { because: string; flags: Pick<RowLines, "partial" | "unproven"> } | undefined {
  const lacking = inputs.filter(({ complete }) => !complete);
  if (lacking.length === 0) return undefined;
  const because = lacking.map(({ name, cut }) =>
    cut
      ? `The input ${name} is cut: its source has more rows, so counts, sums and "none" from it are wrong. Fetch every page, as with page_size: -1.`
      : `The input ${name} ${UNPROVEN}`,
  );
  const flags = lacking.some(({ cut }) => cut) ? { partial: true } : { unproven: true };
  return { because: because.join(" "), flags };
}
