import type { Database } from "@sqlite.org/sqlite-wasm";
import { sumBy } from "es-toolkit";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import type { NewImage } from "../../../shared/tables.ts";
import { type Cell, type Column, quoteName } from "../../../shared/tables.ts";
import { release } from "../bytes.ts";
import type { Sqlite } from "./engine.ts";
import { allocate } from "./images.ts";
import { insertRows } from "./insert.ts";

const PIECE_BYTES = 1024 * 1024;
const SPARE_BYTES = 64 * 1024;

// A failed edit throws its image away, so it needs no journal. A dropped table's rows are wiped and their
// pages given back as it goes, where VACUUM would need a second copy of the image.
const SETTINGS = `PRAGMA journal_mode = OFF; PRAGMA cache_size = -2000;
  PRAGMA auto_vacuum = FULL; PRAGMA secure_delete = ON`;

/** The most that a table can take up: three bytes a character, in pages that are only half full. */
export const roomFor = (chars: number, rowCount: number, columns: Column[]): number =>
  2 *
  (3 * chars + rowCount * (16 + 12 * columns.length) + sumBy(columns, ({ name }) => 3 * name.length + 16));

/** Copies bytes out of the wasm heap as a stream. Each chunk is freed once it has been read. */
function streamOf(heap: Uint8Array): ReadableStream<Uint8Array> {
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < heap.length; at += PIECE_BYTES) pieces.push(heap.slice(at, at + PIECE_BYTES));
  return new ReadableStream({
    pull(out) {
      const piece = pieces.shift();
      if (piece) out.enqueue(piece);
      else out.close();
    },
  });
}

/** Applies an edit to a schema's image (its SQLite file). All memory is allocated up front, as growing needs a copy. */
export function editImage(
  engine: Sqlite,
  before: Uint8Array | undefined,
  room: number,
  edit: (db: Database) => void,
): NewImage {
  const { capi, wasm } = engine;
  const used = before?.length ?? 0;
  const capacity = Math.max(Math.min(used + room + SPARE_BYTES, LIMITS.schemaBytes), used);
  const pointer = allocate(engine, capacity);
  const db = new engine.oo1.DB(":memory:");
  try {
    if (before) {
      wasm.heap8u().set(before, pointer);
      release(before);
    }
    db.checkRc(capi.sqlite3_deserialize(db, "main", pointer, used, capacity, 0));
    db.exec(`${SETTINGS}; BEGIN`);
    edit(db);
    db.exec("COMMIT");
    const size = Number(db.selectValue("PRAGMA page_count")) * Number(db.selectValue("PRAGMA page_size"));
    return { size, bytes: streamOf(wasm.heap8u().subarray(pointer, pointer + size)) };
  } catch (error) {
    if (!(error instanceof Error && "resultCode" in error && error.resultCode === capi.SQLITE_FULL))
      throw error;
    throw new ApiError(
      "too_large",
      `The schema would pass the limit of ${formatBytes(LIMITS.schemaBytes)}. Delete a table, or use another schema, as in name=archive.my_table.`,
    );
  } finally {
    db.close();
    wasm.dealloc(pointer);
  }
}

interface TableToWrite {
  table: string;
  columns: Column[];
  rows: Iterable<Cell[]>;
  /** The columns that the table has, if the rows are to be added to it. */
  existing?: Column[];
}

export function writeTable(
  engine: Sqlite,
  db: Database,
  { table, columns, rows, existing }: TableToWrite,
): void {
  const name = quoteName(table);
  const create = `CREATE TABLE ${name} (${columns.map((column) => `${quoteName(column.name)} ${column.type}`).join(", ")})`;
  if (!existing) db.exec(`DROP TABLE IF EXISTS ${name}; ${create}`);
  insertRows(engine, db, `INSERT INTO ${name} VALUES (${columns.map(() => "?").join(", ")})`, rows);
  if (existing?.some(({ type }, index) => type !== columns[index]?.type)) {
    // INTEGER has become REAL. Both store whole numbers alike, so only the declaration has to change.
    db.exec("PRAGMA writable_schema = ON");
    db.exec({ sql: "UPDATE sqlite_schema SET sql = ? WHERE name = ?", bind: [create, table] });
  }
}
