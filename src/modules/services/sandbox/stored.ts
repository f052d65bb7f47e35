// The stored form of a description: one byte for the format, then a `Description` as gzipped JSON.
import { sumBy } from "es-toolkit";
import type { DescriptionRef } from "../contract/descriptions.ts";
import type { Description } from "./model.ts";

/**
 * Increase this when old bytes would be misread, and keep reading the old format. A new optional field needs no change.
 */
const FORMAT = 1;

/** In characters of JSON. With its search index a description takes about five bytes of heap for each. */
const CACHE_CHARS = 3 * 1024 * 1024;
const CACHE_ENTRIES = 50;

/** Least recently used first. */
const cache = new Map<string, { description: Description; chars: number }>();

export async function pack(description: Description): Promise<Blob> {
  const zipped = new Blob([JSON.stringify(description)]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Blob([Uint8Array.of(FORMAT), await new Response(zipped).arrayBuffer()]);
}

async function unpack(stream: ReadableStream<Uint8Array>): Promise<string> {
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (bytes[0] !== FORMAT) throw new Error(`A compiled description has the unknown format ${bytes[0]}.`);
  return new Response(
    new Blob([bytes.subarray(1)]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).text();
}

/** The description from the cache or from `bytes`. Undefined if it is not cached and no bytes were sent. */
export async function open({ key, bytes }: DescriptionRef): Promise<Description | undefined> {
  const json = bytes && (await unpack(bytes));
  const cached = cache.get(key);
  cache.delete(key);
  if (!cached && json) makeRoom(json.length);
  const entry =
    cached ?? (json ? { description: JSON.parse(json) as Description, chars: json.length } : undefined);
  if (entry) cache.set(key, entry);
  return entry?.description;
}

/** Evicts the least recently used entries. A description larger than the whole cache evicts all the others. */
function makeRoom(needed: number): void {
  for (const key of cache.keys()) {
    if (
      cache.size < CACHE_ENTRIES &&
      sumBy([...cache.values()], ({ chars }) => chars) + needed <= CACHE_CHARS
    )
      return;
    cache.delete(key);
  }
}

/** Called before compiling, because parsing a large document needs the memory. */
export const emptyCache = (): void => cache.clear();

/** Memoises `build` for each description, without keeping the description in memory. */
export function derived<T>(build: (description: Description) => T): (description: Description) => T {
  const built = new WeakMap<Description, T>();
  return (description) => {
    const value = built.get(description) ?? build(description);
    built.set(description, value);
    return value;
  };
}
