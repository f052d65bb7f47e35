import type { Sqlite } from "../../../../../core/sandbox/sqlite/engine.ts";

/** No time, amount or boolean is longer. */
export const VALUE_CHARS = 64;

const decoder = new TextDecoder();

/** An array of each length, so that reading allocates only the string. */
const CODES = Array.from({ length: VALUE_CHARS + 1 }, (_, length) => Array<number>(length).fill(0));

let heap: Uint8Array = new Uint8Array();

/** Text in SQLite's memory. A loop is quicker than the decoder for short ASCII. */
export function readText({ wasm }: Sqlite, start: number, bytes: number): string {
  // The view is emptied when the memory grows.
  if (heap.length === 0) heap = wasm.heap8u();
  const codes = CODES[bytes];
  let at = 0;
  for (; codes && at < bytes && (heap[start + at] as number) < 128; at++)
    codes[at] = heap[start + at] as number;
  return codes && at === bytes
    ? String.fromCharCode(...codes)
    : decoder.decode(heap.subarray(start, start + bytes));
}
