import { eq, gte } from "drizzle-orm";
import { chunk, sortBy, uniqBy } from "es-toolkit";
import { inSandbox } from "../../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import type { ChangesQuery, Comparable, NetworkChanges, Snapshot } from "../../contract/network.ts";
import { hostnames } from "../../contract/network-names.ts";
import {
  baselineOf,
  COLLECTION_MS,
  collectionIn,
  historiesIn,
  isAfter,
  isUsable,
  type Moment,
  newestOfEach,
} from "./collection.ts";
import { interpret } from "./interpret.ts";
import { captures } from "./postgres-schema.ts";
import {
  type CaptureHead,
  fromSource,
  listCaptures,
  newestCaptures,
  ofDevices,
  requireSnapshot,
  textsOf,
} from "./store.ts";

/** Bounds memory, since two outputs for each of a device's commands are held at once. */
const DEVICES_AT_ONCE = 100;

type Read = CaptureHead & { text: string };

type Found = Pick<NetworkChanges, "changes" | "not_compared"> & { compared: CaptureHead[] };

const momentOf = ({ id, collected_at }: Snapshot): Moment => ({
  snapshot_id: id,
  collected_at: new Date(collected_at),
});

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

async function compare(
  workspace: Workspace,
  current: CaptureHead[],
  history: CaptureHead[],
  since: Moment | undefined,
): Promise<Found> {
  const found: Found = { compared: [], changes: [], not_compared: [] };
  const leaveOut = ({ device, command }: CaptureHead, reason: string | null | undefined): [] => {
    found.not_compared.push({ device, command, reason: reason ?? "" });
    return [];
  };
  const historyOf = historiesIn(history);
  const paired = current.flatMap((after) => {
    if (!isUsable(after)) return leaveOut(after, after.reason);
    const before = baselineOf(after, historyOf(after), since);
    return before ? [{ before, after }] : leaveOut(after, "There is no earlier capture.");
  });

  const textOf = await textsOf(workspace, paired.flatMap(Object.values));
  const pairs = paired.filter(({ before, after }) => {
    const isSame = textOf(before) === textOf(after);
    if (isSame) found.compared.push(after);
    return !isSame;
  });
  const sides = await comparables(
    workspace,
    pairs.flatMap(({ before, after }) => [before, after].map((head) => ({ ...head, text: textOf(head) }))),
  );
  const readable = pairs.flatMap((pair, at) => {
    const [was, is] = [sides[2 * at], sides[2 * at + 1]];
    const unread = [is, was].find((side) => side?.reason && side.status !== "partial");
    if (!was || !is || unread) return leaveOut(pair.after, unread?.reason);
    const loss = is.reason ?? was.reason;
    if (loss) leaveOut(pair.after, `Only the records that were read are compared. ${loss}`);
    else found.compared.push(pair.after);
    return [{ ...pair, was, is }];
  });
  const differences = await inSandbox(workspace, "this comparison", () =>
    workspace.sandbox.compareOutputs(readable.map(({ was, is }) => [was, is])),
  );
  for (const [at, { before, after }] of readable.entries()) {
    const difference = differences[at];
    if (!difference?.details.length) continue;
    found.compared.push(after);
    found.changes.push({
      device: after.device,
      command: after.command,
      since: before.collected_at.toISOString(),
      ...difference,
    });
  }
  return found;
}

async function sinceOf(workspace: Workspace, snapshot: Snapshot, id: string): Promise<Moment> {
  const since = await requireSnapshot(workspace, id);
  if (since.source !== snapshot.source || !isAfter(momentOf(snapshot), momentOf(since)))
    throw new ApiError(
      "invalid_request",
      "`since` must be an earlier snapshot, and of the sample lab only if both are.",
    );
  return momentOf(since);
}

/** Compares each output of a collection with the same device's capture before it, whichever snapshot has that. */
export async function findChanges(workspace: Workspace, query: ChangesQuery): Promise<NetworkChanges> {
  const { id, device } = await subjectOf(workspace, query);
  if (!id) return { snapshot: null, parts: 0, compared: 0, changes: [], not_compared: [] };
  const snapshot = await requireSnapshot(workspace, id);
  const since = query.since ? await sinceOf(workspace, snapshot, query.since) : undefined;

  const source = fromSource(snapshot.source);
  const from = since?.collected_at ?? new Date(Date.parse(snapshot.collected_at) - COLLECTION_MS);
  const recent = await listCaptures(workspace, [
    source,
    device ? ofDevices([device]) : undefined,
    query.snapshot ? eq(captures.snapshot_id, id) : gte(captures.collected_at, from),
  ]);
  const current = since ? newestOfEach(recent.filter((head) => isAfter(head, since))) : collectionIn(recent);

  const nameOf = (head: CaptureHead): string => head.device.toLowerCase();
  const devices = Map.groupBy(sortBy(current, [nameOf, "command", "collected_at"]), nameOf);
  const found: Found[] = [];
  for (const some of chunk([...devices.values()], DEVICES_AT_ONCE)) {
    const heads = some.flat();
    const history = await listCaptures(workspace, [
      source,
      ofDevices(uniqBy(heads, nameOf).map((head) => head.device)),
    ]);
    found.push(await compare(workspace, heads, history, since));
  }
  const outputOf = (output: { device: string; command: string }): string =>
    `${output.device.toLowerCase()}\n${output.command}`;
  return {
    snapshot,
    parts: uniqBy(current, (head) => head.snapshot_id).length,
    compared: uniqBy(
      found.flatMap(({ compared }) => compared),
      outputOf,
    ).length,
    changes: found.flatMap(({ changes }) => changes),
    not_compared: uniqBy(
      found.flatMap(({ not_compared }) => not_compared),
      outputOf,
    ),
  };
}
