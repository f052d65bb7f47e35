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
export function makeRoom({ wasm }: Sqlite, bytes: number, keep: string[] = []): void {
  for (const [key, image] of cache) {
    if (sumBy([...cache.values()], ({ size }) => size) + bytes <= CACHE_BYTES) return;
    if (keep.includes(key)) continue;
    wasm.dealloc(image.pointer);
    cache.delete(key);
  }
}

export function cacheImage(sqlite: Sqlite, key: string, bytes: Uint8Array, keep: string[]): void {
  if (cache.has(key)) return;
  makeRoom(sqlite, bytes.length, keep);
  cache.set(key, { pointer: sqlite.wasm.allocFromTypedArray(bytes), size: bytes.length });
}
