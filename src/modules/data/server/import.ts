import { readBytes } from "../../../core/platform/bytes.ts";
import { UNPROVEN } from "../../../core/platform/results.ts";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { StoredFile } from "../../../shared/files.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { Table } from "../../../shared/tables.ts";
import { openOriginal, requireFile } from "../../files/server/index.ts";
import {
  type FileRows,
  type FileRowsQuery,
  type ImportedTable,
  type ImportMode,
  type ImportQuery,
  ReadOptions,
} from "../contract/imports.ts";
import type { ImportOutcome, TableInput } from "../contract/jobs.ts";
import type { TableUsage } from "../contract/usage.ts";
import { listTables, splitName } from "./catalogue.ts";
import { changeSchema, type OpenImage } from "./change-tables.ts";
import { incompleteness } from "./export/incomplete.ts";
import { fullName } from "./names.ts";

/** The rows to import. `open` is called again on each retry. */
export interface Incoming {
  input: TableInput;
  open(): Promise<ReadableStream<Uint8Array>> | ReadableStream<Uint8Array>;
  filename?: string;
  note?: string;
}

type IncomingFile = Incoming & { filename: string };

const fromBytes = (
  bytes: Uint8Array,
  filename: string,
  options: ReadOptions,
  more?: { hidesSecrets: true },
): IncomingFile => ({
  filename,
  input: { kind: "file", filename, options, ...more },
  open: () => new Blob([bytes]).stream(),
});

export async function fromUpload(
  workspace: Workspace,
  id: string,
  options: ReadOptions,
): Promise<IncomingFile> {
  const file = await requireFile(workspace, id);
  return {
    filename: file.name,
    input: { kind: "file", filename: file.name, options },
    open: async () => (await openOriginal(workspace, file)).body,
  };
}

export async function fromResult({ results }: Workspace, id: string): Promise<Incoming> {
  const result = await results.open(id);
  const incomplete = incompleteness(result);
  if (incomplete) {
    throw new ApiError(
      "invalid_request",
      `${incomplete} Counts and sums over such a table would be short, so nothing was saved. Fetch every page, as with page_size: -1, or ask for fewer rows at a time and save each part with mode=append.`,
    );
  }
  return {
    input: { kind: "result", columns: result.columns },
    open: result.lines,
    note: result.unproven ? `The result ${UNPROVEN}` : undefined,
  };
}

async function read(
  workspace: Workspace,
  name: string,
  { input, open, note }: Incoming,
  appendTo: Table | undefined,
  into?: { table: string; openImage: OpenImage } | "handle",
): Promise<ImportOutcome & { status: "read" }> {
  const outcome = await inSandbox(workspace, "this table", async () =>
    workspace.sandbox.importTable({
      input,
      existing: appendTo?.columns,
      name,
      into: typeof into !== "object" ? into : { table: into.table, image: await into.openImage() },
      bytes: await open(),
    }),
  );
  if (outcome.status === "refused") throw new ApiError(outcome.code, outcome.message);
  return note ? { ...outcome, notes: [...outcome.notes, note] } : outcome;
}

function replyOf(
  name: string,
  { columns, rowCount, rows, sheet, sheets, notes }: ImportOutcome & { status: "read" },
  before: Table | undefined,
): ImportedTable {
  const exists = before !== undefined;
  return { name, columns, row_count: rowCount, imported_rows: rowCount, exists, rows, sheet, sheets, notes };
}

export const findTable = async (workspace: Workspace, name: string): Promise<Table | undefined> =>
  (await listTables(workspace)).find((table) => table.name === name);

export async function previewImport(
  workspace: Workspace,
  name: string,
  mode: ImportMode,
  incoming: Incoming,
): Promise<ImportedTable> {
  const before = await findTable(workspace, name);
  return replyOf(name, await read(workspace, name, incoming, mode === "append" ? before : undefined), before);
}

/** All or nothing. An append to a table that does not exist makes it. */
export function importTable(
  workspace: Workspace,
  name: string,
  mode: ImportMode,
  incoming: Incoming,
): Promise<ImportedTable> {
  const { schema, table } = splitName(name);
  return changeSchema(workspace, schema, async (tables, openImage) => {
    const before = tables.find((other) => other.name === name);
    if (before && mode === "create") {
      throw new ApiError(
        "conflict",
        `The table ${name} exists. Give mode=replace or mode=append, or another name.`,
        { reason: "already_exists" },
      );
    }
    const appendTo = mode === "append" ? before : undefined;
    const outcome = await read(workspace, name, incoming, appendTo, { table, openImage });
    const row_count = (appendTo?.row_count ?? 0) + outcome.rowCount;
    // Once it holds the team's rows, a sample table must not be removed with the sample lab.
    const after: Table = { name, columns: outcome.columns, row_count, sample: false };
    const action = !before ? "created" : appendTo ? "appended" : "replaced";
    const { filename } = incoming;
    return {
      event: {
        type: "table_changed",
        payload: { action, name, filename, row_count, imported_rows: outcome.rowCount },
      },
      image: outcome.image,
      tables: [...tables.filter((other) => other !== before), after],
      result: { ...replyOf(name, outcome, before), row_count, action },
    };
  });
}

/** Puts the rows of the request's body behind a handle. It counts as a query, which also makes one. */
export async function saveFileRows(
  workspace: Workspace,
  query: FileRowsQuery,
  request: Request,
): Promise<FileRows> {
  await workspace.spendQuota("sql_queries");
  const { filename = "", ...options } = query;
  const incoming = fromBytes(await readBytes(request, LIMITS.fileBytes), filename, options);
  return saveRows(workspace, incoming);
}

async function saveRows(
  workspace: Workspace,
  incoming: Incoming,
  { id, unproven }: { id?: string; unproven?: boolean } = {},
): Promise<FileRows> {
  const outcome = await read(workspace, "", incoming, undefined, "handle");
  const { rowCount, notes, stored = { lines: "", storedRows: 0 } } = outcome;
  const columns = outcome.columns.map(({ name }) => name);
  return {
    result_id: await workspace.results.save({ columns, rowCount, ...stored, unproven }, id),
    columns,
    row_count: rowCount,
    ...(stored.storedRows < rowCount && { stored_rows: stored.storedRows }),
    notes,
  };
}

/** Gives a stored file's rows a handle with the file's own id. */
export const saveRowsOf = (
  workspace: Workspace,
  { id, name }: StoredFile,
  bytes: Uint8Array,
  unproven: boolean,
): Promise<FileRows> =>
  saveRows(workspace, fromBytes(bytes, name, {}, { hidesSecrets: true }), { id, unproven });

/** Imports or previews the upload that the query names, or else the request's body. */
export async function importFile(
  workspace: Workspace,
  query: ImportQuery,
  request: Request,
  usageOf: (name: string) => Promise<TableUsage | undefined>,
): Promise<ImportedTable> {
  const options = ReadOptions.parse(query);
  const incoming = query.file_id
    ? await fromUpload(workspace, query.file_id, options)
    : fromBytes(await readBytes(request, LIMITS.fileBytes), query.filename ?? "", options);
  const filename = query.filename ?? incoming.filename;
  const name = fullName(query.name, filename);
  // Asked first, so that a failure here cannot follow a change that was made.
  const used_by =
    query.mode === "replace" && (await findTable(workspace, name)) ? await usageOf(name) : undefined;
  const run = query.preview ? previewImport : importTable;
  return { ...(await run(workspace, name, query.mode, { ...incoming, filename })), used_by };
}
