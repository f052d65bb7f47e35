// A receipt is the result of a call that changed an object, committed with the change. A retry of the call gets
// that result, and changes nothing.
import { Buffer } from "node:buffer";
import { createCipheriv, createDecipheriv, hash } from "node:crypto";
import type { Call } from "./remote.ts";

/** Longer than a call and its retries take. */
const KEPT_MS = 60 * 60_000;

const PREFIX = "receipt/";

const nameOf = ({ id, startedAt }: Call): string => `${PREFIX}${startedAt}/${hash("sha256", `name/${id}`)}`;

/**
 * A result may hold a new token, of which only the hash may be stored. So it is encrypted under the call's id,
 * which is forgotten when the call ends. Each key encrypts one text, so the counter can start at zero.
 */
const cipherOf = ({ id }: Call) =>
  ["aes-256-ctr", hash("sha256", `key/${id}`, "buffer"), new Uint8Array(16)] as const;

const rowsChanged = ({ sql }: DurableObjectStorage): unknown =>
  sql.exec("SELECT total_changes() AS rows").one().rows;

/** Makes a change once, however often its call arrives. Run it in a transaction. The result must be JSON. */
export function withReceipt<T>(storage: DurableObjectStorage, call: Call, change: () => T): T {
  const { kv } = storage;
  // Looked for on a first attempt too, which a slow network can deliver after its retry.
  const name = nameOf(call);
  const receipt = kv.get<Uint8Array>(name);
  if (receipt)
    return JSON.parse(
      createDecipheriv(...cipherOf(call))
        .update(receipt)
        .toString(),
    ).result;

  const before = rowsChanged(storage);
  const result = change();
  if (rowsChanged(storage) === before) return result;

  for (const [old] of [...kv.list({ prefix: PREFIX, end: `${PREFIX}${Date.now() - KEPT_MS}` })])
    kv.delete(old);
  const encrypted = createCipheriv(...cipherOf(call)).update(Buffer.from(JSON.stringify({ result })));
  kv.put(name, new Uint8Array(encrypted));
  return result;
}
