import { sumBy } from "es-toolkit";
import type { Sqlite } from "./engine.ts";

/** Enough for one schema at its limit and some small ones. The rest of the heap is for sorting. */
const CACHE_BYTES = 48 * 1024 * 1024;

export interface LoadedImage {
  pointer: number;
  size: number;
}

/** Images in wasm memory, least recently used first. Queries read them in place. */
const cache = new Map<string, LoadedImage>();

export function cachedImage(key: string): LoadedImage | undefined {
  const image = cache.get(key);
  if (image && cache.delete(key)) cache.set(key, image);
  return image;
}

/** Frees images, other than those in `keep`, until `bytes` more would fit. */
export function makeRoom({ wasm }: Sqlite, bytes: number, keep: string[]): void {
  for (const [key, image] of cache) {
    if (sumBy([...cache.values()], ({ size }) => size) + bytes <= CACHE_BYTES) return;
    if (keep.includes(key)) continue;
    wasm.dealloc(image.pointer);
    cache.delete(key);
  }
}

/** Allocates memory for an image. If the free memory is too fragmented, it evicts all images but `keep` and retries. */
export function allocate(sqlite: Sqlite, bytes: number, keep: string[] = []): number {
  makeRoom(sqlite, bytes, keep);
  try {
    return sqlite.wasm.alloc(bytes);
  } catch {
    makeRoom(sqlite, Number.POSITIVE_INFINITY, keep);
    return sqlite.wasm.alloc(bytes);
  }
}

export function cacheImage(sqlite: Sqlite, key: string, bytes: Uint8Array, keep: string[]): void {
  if (cache.has(key)) return;
  const pointer = allocate(sqlite, bytes.length, keep);
  sqlite.wasm.heap8u().set(bytes, pointer);
  cache.set(key, { pointer, size: bytes.length });
}
