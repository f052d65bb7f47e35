// Which captures "what changed" compares. A large network is uploaded in parts, and some devices are tried again.
// Nothing marks those uploads as one collection, except that they are close in time.
import { countBy, orderBy, uniqBy } from "es-toolkit";
import { portCommand } from "../../contract/device-commands.ts";
import type { CaptureStatus } from "../../contract/network.ts";
import { topicOf } from "../../contract/topics.ts";
import type { CaptureHead as Head } from "./store.ts";

export const COLLECTION_MS = 12 * 3_600_000;

/** Captures that carry no information about the device's state. */
const UNUSABLE: CaptureStatus[] = ["device_error", "failed", "cut_off"];

export const isUsable = ({ status }: Head): boolean => !UNUSABLE.includes(status);

export type Moment = Pick<Head, "collected_at" | "snapshot_id">;

export const isAfter = (a: Moment, b: Moment): boolean =>
  (Number(a.collected_at) - Number(b.collected_at) || a.snapshot_id.localeCompare(b.snapshot_id)) > 0;

/** A capture's device and topic. Brief and detailed neighbour listings stay apart, as brief ones cut names. */
const keyOf = (capture: Head): string =>
  `${capture.device.toLowerCase()}\n${capture.kind === "neighbors" ? capture.command : topicOf(capture)}`;

/** From captures given newest first, keeps those in the newest snapshot of each device and topic. */
export function newestOfEach(heads: Head[]): Head[] {
  const newest = new Map(uniqBy(heads, keyOf).map((head) => [keyOf(head), head.snapshot_id]));
  return heads.filter((head) => newest.get(keyOf(head)) === head.snapshot_id);
}

/**
 * The newest captures, plus the rest of any snapshot in which most captures are the newest. Otherwise, collecting a
 * device again would hide the changes that its first capture showed.
 */
export function collectionIn(recent: Head[]): Head[] {
  const newest = new Set(newestOfEach(recent));
  const [current, all] = [[...newest], recent].map((heads) => countBy(heads, (head) => head.snapshot_id));
  return recent.filter(
    (head) =>
      newest.has(head) ||
      (isUsable(head) && (current?.[head.snapshot_id] ?? 0) * 2 > (all?.[head.snapshot_id] ?? 0)),
  );
}

/** Returns a function that finds a capture's history, newest first. A port's history includes listings of all ports. */
export function historiesIn(heads: Head[]): (head: Head) => Head[] {
  const histories = Map.groupBy(heads, keyOf);
  const own = (head: Head): Head[] => histories.get(keyOf(head)) ?? [];
  return (head) => {
    const listing = portCommand(head.command)?.listing;
    if (!listing) return own(head);
    return orderBy(
      [...own(head), ...own({ ...head, command: listing })],
      ["collected_at", "snapshot_id"],
      ["desc"],
    );
  };
}

/** `history` has the captures of the same thing, newest first. */
export function baselineOf(after: Head, history: Head[], since: Moment | undefined): Head | undefined {
  const earlier = history.filter((head) => isUsable(head) && isAfter(after, head));
  if (since) {
    const isNear = ({ collected_at }: Head): boolean =>
      Math.abs(Number(collected_at) - Number(since.collected_at)) <= COLLECTION_MS;
    const before = earlier.find((head) => !isAfter(head, since));
    // The baseline may have been uploaded just after `since`, as part of the same collection.
    return before && isNear(before) ? before : (earlier.findLast(isNear) ?? before);
  }
  // What a partial capture left out may have changed too.
  return (after.status !== "partial" && earlier.find(({ status }) => status !== "partial")) || earlier[0];
}
