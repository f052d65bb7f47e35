import type { Database } from "@sqlite.org/sqlite-wasm";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import type { Cell } from "../../../shared/tables.ts";
import type { Sqlite } from "./engine.ts";

/** Tells SQLite that a text stays where it is until the row has been inserted. */
const STATIC = 0;

const encoder = new TextEncoder();

/** Returns where the text ends, or -1 if it does not fit. A loop is quicker than the encoder for short ASCII. */
function writeText(heap: Uint8Array, text: string, start: number, end: number): number {
  let at = 0;
  const quick = Math.min(text.length, end - start, 64);
  for (; at < quick && text.charCodeAt(at) < 128; at++) heap[start + at] = text.charCodeAt(at);
  if (at === text.length) return start + at;
  const { read, written } = encoder.encodeInto(text, heap.subarray(start, end));
  return read === text.length ? start + written : -1;
}

/** Calls the wasm exports directly, since the package's `bind` checks and allocates for every cell. */
export function insertRows({ capi, wasm }: Sqlite, db: Database, sql: string, rows: Iterable<Cell[]>): void {
  const { sqlite3_bind_null, sqlite3_bind_double, sqlite3_bind_text, sqlite3_step, sqlite3_reset } =
    wasm.exports;
  const statement = db.prepare(sql);
  const { pointer } = statement;
  const texts = wasm.alloc(LIMITS.sqlValueBytes);
  let heap = wasm.heap8u();
  let count = 0;
  try {
    for (const row of rows) {
      count++;
      // The view is emptied when the memory grows.
      if (heap.length === 0) heap = wasm.heap8u();
      let at = texts;
      for (let column = 1; column <= row.length; column++) {
        const cell = row[column - 1];
        if (typeof cell === "number") sqlite3_bind_double(pointer, column, cell);
        else if (typeof cell !== "string") sqlite3_bind_null(pointer, column);
        else {
          const end = writeText(heap, cell, at, texts + LIMITS.sqlValueBytes);
          if (end < 0)
            throw new ApiError(
              "too_large",
              `Row ${count} is past the limit of ${formatBytes(LIMITS.sqlValueBytes)}.`,
            );
          sqlite3_bind_text(pointer, column, at, end - at, STATIC);
          at = end;
        }
      }
      const code = sqlite3_step(pointer);
      if (code !== capi.SQLITE_DONE) db.checkRc(code);
      sqlite3_reset(pointer);
    }
  } finally {
    statement.finalize();
    wasm.dealloc(texts);
  }
}
