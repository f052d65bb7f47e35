import { readAll, release } from "../../../../core/sandbox/bytes.ts";
import type { SchemaRules } from "../../../../core/sandbox/module.ts";
import { editImage, roomFor, writeTable } from "../../../../core/sandbox/sqlite/edit.ts";
import { sqlite } from "../../../../core/sandbox/sqlite/engine.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import type { Cell, RowLines } from "../../../../shared/tables.ts";
import { byteLength, clip } from "../../../../shared/text.ts";
import type { ImportOutcome, TableImport } from "../../contract/jobs.ts";
import { notesOf, readTable } from "./read.ts";
import { withoutSecrets } from "./without-secrets.ts";

const PREVIEW_ROWS = 20;
const PREVIEW_CHARS = 1000;

function linesOf(rows: Iterable<Cell[]>): Pick<RowLines, "lines" | "storedRows"> {
  const lines: string[] = [];
  let bytes = 0;
  for (const row of rows) {
    const line = JSON.stringify(row);
    bytes += byteLength(line) + 1;
    if (bytes > LIMITS.resultBytes || lines.length === LIMITS.resultRows) break;
    lines.push(line);
  }
  return { lines: lines.join("\n"), storedRows: lines.length };
}

/** Reads a file twice, first to learn its columns and then to insert its rows into the schema's next image. */
export async function importTable(
  { bytes, into, name, ...request }: TableImport,
  rules: SchemaRules[],
): Promise<ImportOutcome> {
  const [engine, file, before] = await Promise.all([
    sqlite(),
    readAll(bytes),
    into !== "handle" && into?.image ? readAll(into.image) : undefined,
  ]);
  try {
    const headerRule = rules.flatMap(({ headers = [] }) => headers).find(({ table }) => table === name);
    const table = await readTable(file, { ...request, headerRule });
    const { columns, rowCount, sheet, sheets } = table;
    const read = { status: "read" as const, columns, rowCount, sheet, sheets, notes: notesOf(table) };
    if (into === "handle") {
      const stored = linesOf(table.rows());
      const names = columns.map((column) => column.name);
      if ("hidesSecrets" in request.input) stored.lines = withoutSecrets(names, stored.lines);
      return { ...read, stored };
    }
    if (!into) {
      const first = table.rows().take(PREVIEW_ROWS).toArray();
      return {
        ...read,
        rows: first.map((row) =>
          row.map((cell) => (typeof cell === "string" ? clip(cell, PREVIEW_CHARS) : cell)),
        ),
      };
    }
    // Lets waiting queries, and the watchdog, have their turn.
    await scheduler.wait(1);
    const image = editImage(engine, before, roomFor(table.chars, rowCount, columns), (db) => {
      writeTable(engine, db, { table: into.table, columns, rows: table.rows(), existing: request.existing });
      release(file);
    });
    return { ...read, image };
  } catch (error) {
    if (!isApiError(error)) throw error;
    return { status: "refused", code: error.code, message: error.message };
  }
}
