// A large network is uploaded in parts. Nothing marks them as one collection, but they are close in time, and
// do not repeat each other.
import { between, type SQL } from "drizzle-orm";
import type { Snapshot } from "../../api/network.ts";
import { topicOf } from "../../api/network-topics.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { captures } from "./postgres-schema.ts";
import { fromSource, listCaptures, type StoredCapture } from "./store.ts";

const COLLECTION_MS = 12 * 3_600_000;

export type Head = Pick<StoredCapture, "snapshot_id" | "collected_at" | "device" | "command" | "kind">;

/** What a capture is of. A brief list of neighbours cuts their names short, so it is not the same as a detailed one. */
export const keyOf = (capture: Head): string =>
  `${capture.device.toLowerCase()}\n${capture.kind === "neighbors" ? capture.command : topicOf(capture)}`;

/** Groups snapshots, given newest first. Parts may share a few devices, such as the core between two sites. */
function collectionsOf(heads: Head[]): Head[][] {
  const collections: Head[][] = [];
  let keys = new Set<string>();
  for (const part of Map.groupBy(heads, (head) => head.snapshot_id).values()) {
    const own = new Set(part.map(keyOf));
    const last = collections.at(-1);
    const isNear = Number(last?.[0]?.collected_at) - Number(part[0]?.collected_at) <= COLLECTION_MS;
    const isRepeat = own.intersection(keys).size * 2 >= Math.min(own.size, keys.size);
    if (last && isNear && !isRepeat) {
      for (const head of part) last.push(head);
      for (const key of own) keys.add(key);
    } else {
      collections.push(part);
      keys = own;
    }
  }
  return collections;
}

/** The captures of the collection that a snapshot is part of, newest first, among those that meet `where`. */
export async function collectionOf(workspace: Workspace, snapshot: Snapshot, where?: SQL): Promise<Head[]> {
  const at = Date.parse(snapshot.collected_at);
  const near = between(captures.collected_at, new Date(at - COLLECTION_MS), new Date(at + COLLECTION_MS));
  const heads = await listCaptures(workspace, [fromSource(snapshot.source), near, where]);
  return collectionsOf(heads).find((own) => own.some((head) => head.snapshot_id === snapshot.id)) ?? [];
}
