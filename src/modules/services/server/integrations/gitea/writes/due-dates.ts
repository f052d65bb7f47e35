// An edit moves an issue's due date to the end of its day, in the zone that it is given in.

import { momentOf } from "./states.ts";

const DAY_MS = 86_400_000;

export const endOfDay = (time: string): string | null => momentOf(time.replace(/T[\d:.]+/, "T23:59:59"));

/** A moment as the end of a day in some zone, so that an edit keeps it. Only the last second of a minute can be. */
export function asEndOfDay(moment: string): string | undefined {
  if (!moment.endsWith(":59Z")) return undefined;
  const at = Date.parse(moment);
  const offsetMs = Math.round((at + 1000) / DAY_MS) * DAY_MS - 1000 - at;
  const offset = new Date(Math.abs(offsetMs)).toISOString().slice(11, 16);
  return `${new Date(at + offsetMs).toISOString().slice(0, 19)}${offsetMs < 0 ? "-" : "+"}${offset}`;
}
