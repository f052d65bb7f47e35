// Rows that were fetched a moment ago. They are kept for the isolate and not for each object, since the isolate's memory
// is what is limited, and it outlasts an object that is idle between two refreshes.

import { MB } from "../../../shared/limits.ts";
import type { Span } from "../contract/time-range.ts";

const MOST_BYTES = 32 * MB;
const MOST_ENTRIES = 4000;

export interface Recent {
  json: Uint8Array;
  span: Span;
  fetchedAt: number;
}

/** The oldest is first. */
const entries = new Map<string, Recent & { expiresAt: number }>();
let bytes = 0;

export function forget(key: string): void {
  bytes -= entries.get(key)?.json.length ?? 0;
  entries.delete(key);
}

export function recall(key: string, maxAgeMs: number): Recent | undefined {
  const entry = entries.get(key);
  return entry && Date.now() - entry.fetchedAt < maxAgeMs ? entry : undefined;
}

export function keep(key: string, recent: Recent, forMs: number): void {
  forget(key);
  entries.set(key, { ...recent, expiresAt: recent.fetchedAt + forMs });
  bytes += recent.json.length;
  for (const [other, { expiresAt }] of entries) if (expiresAt <= recent.fetchedAt) forget(other);
  for (const oldest of entries.keys()) {
    if (bytes <= MOST_BYTES && entries.size <= MOST_ENTRIES) break;
    forget(oldest);
  }
}
