import { eq, notInArray, type SQL, sql } from "drizzle-orm";
import { chunk, sortBy, sumBy, uniqBy } from "es-toolkit";
import { ApiError } from "../../api/errors.ts";
import type { CaptureStatus, ChangesQuery, Comparable, NetworkChanges, Snapshot } from "../../api/network.ts";
import { hostnames } from "../../api/network-names.ts";
import { inSandbox } from "../../platform/sandbox.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { collectionOf, type Head, keyOf } from "./collection.ts";
import { interpret } from "./interpret.ts";
import { captures } from "./postgres-schema.ts";
import {
  fromSource,
  listCaptures,
  newestCaptures,
  ofDevices,
  requireSnapshot,
  type StoredCapture,
} from "./store.ts";

type Read = Omit<StoredCapture, "parsed">;

/** Captures that say nothing of how things are, or not all. */
const UNUSABLE: CaptureStatus[] = ["device_error", "failed", "cut_off", "partial"];

/** Their outputs are held at once, twice over. */
const DEVICES_AT_ONCE = 100;

type Found = Pick<NetworkChanges, "compared" | "changes" | "not_compared">;

const moment = sql`(${captures.collected_at}, ${captures.snapshot_id})`;
const momentOf = ({ collected_at, snapshot_id }: Pick<Head, "collected_at" | "snapshot_id">): SQL =>
  sql`(${collected_at.toISOString()}::timestamptz, ${snapshot_id}::uuid)`;
const endOf = ({ collected_at, id }: Snapshot): SQL =>
  momentOf({ collected_at: new Date(collected_at), snapshot_id: id });

function startOf(heads: Head[], snapshot: Snapshot): SQL {
  const first = heads.at(-1);
  return first ? momentOf(first) : endOf(snapshot);
}

/** The snapshot that was asked for, or else the newest with the device. Real ones come before the sample's. */
async function subjectOf(
  workspace: Workspace,
  query: ChangesQuery,
): Promise<{ id?: string; device?: string }> {
  const all = await newestCaptures(workspace, [
    query.snapshot ? eq(captures.snapshot_id, query.snapshot) : undefined,
  ]);
  const ranked = all.toSorted(
    (a, b) =>
      Number(a.source === "sample") - Number(b.source === "sample") ||
      Number(b.collected_at) - Number(a.collected_at) ||
      b.snapshot_id.localeCompare(a.snapshot_id),
  );
  if (!query.device) return { id: query.snapshot ?? ranked[0]?.snapshot_id };
  const device = hostnames(ranked.map((capture) => capture.device)).find(query.device);
  if (!device)
    throw new ApiError(
      "not_found",
      `No output of "${query.device}" was found. netops.collections lists what there is.`,
    );
  return { device, id: ranked.find((capture) => capture.device === device)?.snapshot_id };
}

/** Both sides are parsed anew, so that a change of parser is not taken for a change in the network. */
async function comparables(
  workspace: Workspace,
  outputs: Read[],
): Promise<(Comparable & { reason: string | null })[]> {
  const fresh = await interpret(workspace, outputs);
  return fresh.map((output, at) => {
    if (outputs[at]?.status === "not_running") return { ...output, parsed: null, reason: null };
    return output.status === "parsed" ? { ...output, reason: null } : output;
  });
}

/** Compares the newest captures that meet `now` with the newest that meet `baseline`. */
async function compare(workspace: Workspace, scope: SQL[], now: SQL, baseline: SQL): Promise<Found> {
  const current = await newestCaptures(workspace, [...scope, now], ["text"]);
  const earlier = await newestCaptures(
    workspace,
    [...scope, notInArray(captures.status, UNUSABLE), baseline],
    ["text"],
  );
  const previous = new Map(
    sortBy(earlier, ["collected_at", "snapshot_id"]).map((capture) => [keyOf(capture), capture]),
  );

  const not_compared: NetworkChanges["not_compared"] = [];
  const leaveOut = ({ device, command }: Read, reason: string): [] => {
    not_compared.push({ device, command, reason });
    return [];
  };
  const pairs = current.flatMap((after) => {
    const before = previous.get(keyOf(after));
    if (UNUSABLE.includes(after.status)) return leaveOut(after, after.reason ?? "");
    if (!before) return leaveOut(after, "There is no earlier capture.");
    return before.text === after.text ? [] : [{ before, after }];
  });

  const sides = await comparables(
    workspace,
    pairs.flatMap(({ before, after }) => [before, after]),
  );
  const readable = pairs.flatMap((pair, at) => {
    const [was, is] = [sides[2 * at], sides[2 * at + 1]];
    const reason = is?.reason ?? was?.reason;
    return was && is && !reason ? [{ ...pair, was, is }] : leaveOut(pair.after, reason ?? "");
  });
  const differences = await inSandbox(workspace, "this comparison", () =>
    workspace.network.compareOutputs(readable.map(({ was, is }) => [was, is])),
  );
  const changes = readable.flatMap(({ before, after: { device, command } }, at) => {
    const difference = differences[at];
    return difference?.details.length
      ? [{ device, command, since: before.collected_at.toISOString(), ...difference }]
      : [];
  });
  return { compared: current.length - not_compared.length, changes, not_compared };
}

/** The captures to look at, newest first, and the condition for those that they are compared with. */
async function spanOf(
  workspace: Workspace,
  snapshot: Snapshot,
  query: ChangesQuery,
): Promise<{ heads: Head[]; baseline: SQL }> {
  const upToSnapshot = sql`${moment} <= ${endOf(snapshot)}`;
  const heads = query.snapshot
    ? await listCaptures(workspace, [eq(captures.snapshot_id, snapshot.id)])
    : await collectionOf(workspace, snapshot, upToSnapshot);
  const beforeFirst = sql`${moment} < ${startOf(heads, snapshot)}`;
  if (!query.since) return { heads, baseline: beforeFirst };

  const since = await requireSnapshot(workspace, query.since);
  if (
    since.source !== snapshot.source ||
    since.id === snapshot.id ||
    since.collected_at > snapshot.collected_at
  )
    throw new ApiError(
      "invalid_request",
      "`since` must be an earlier snapshot, and of the sample lab only if both are.",
    );
  const [last] = await collectionOf(workspace, since, beforeFirst);
  const start = last ? momentOf(last) : endOf(since);
  const allAfter = [fromSource(snapshot.source), sql`${moment} > ${start}`, upToSnapshot];
  return {
    heads: query.snapshot ? heads : await listCaptures(workspace, allAfter),
    baseline: sql`${moment} <= ${start}`,
  };
}

/** Compares each output of a collection with the same device's capture before it, whichever snapshot has that. */
export async function findChanges(workspace: Workspace, query: ChangesQuery): Promise<NetworkChanges> {
  const { id, device } = await subjectOf(workspace, query);
  if (!id) return { snapshot: null, parts: 0, compared: 0, changes: [], not_compared: [] };
  const snapshot = await requireSnapshot(workspace, id);
  const { heads, baseline } = await spanOf(workspace, snapshot, query);
  const now = sql`${moment} BETWEEN ${startOf(heads, snapshot)} AND ${endOf(snapshot)}`;

  const devices = device
    ? [device]
    : uniqBy(
        heads.map((head) => head.device),
        (name) => name.toLowerCase(),
      ).sort();
  const found: Found[] = [];
  for (const some of chunk(devices, DEVICES_AT_ONCE))
    found.push(await compare(workspace, [fromSource(snapshot.source), ofDevices(some)], now, baseline));
  return {
    snapshot,
    parts: uniqBy(heads, (head) => head.snapshot_id).length,
    compared: sumBy(found, ({ compared }) => compared),
    changes: found.flatMap(({ changes }) => changes),
    not_compared: found.flatMap(({ not_compared }) => not_compared),
  };
}
