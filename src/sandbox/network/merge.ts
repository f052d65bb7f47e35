// One device's rows, where several of its commands describe the same things.
import { countBy, pick } from "es-toolkit";
import type { Capture } from "../../api/network.ts";
import { bgpScopeOf, topicOf } from "../../api/network-topics.ts";
import { interfaceRow, type Row, sessionRow } from "./rows.ts";

const COUNTERS = ["input_errors", "crc_errors", "output_errors"];

const oldestFirst = (a: Capture, b: Capture): number => a.collected_at.localeCompare(b.collected_at);

const rowsOf = ({ device, collected_at, parsed }: Capture, toRow: typeof sessionRow): Row[] =>
  (parsed?.standard ?? []).map((fields) => ({ ...toRow(fields), device, collected_at }));

const byDevice = (captures: Capture[]): Capture[][] => [
  ...Map.groupBy(captures, ({ device }) => device).values(),
];

/** Leaves out each capture for which its device has a newer one on the same topic. */
export function current(captures: Capture[]): Capture[] {
  const keyOf = (capture: Capture): string => `${capture.device}\n${topicOf(capture)}`;
  const newest = new Map(
    captures.toSorted(oldestFirst).map((capture) => [keyOf(capture), capture.collected_at]),
  );
  return captures.filter((capture) => capture.collected_at === newest.get(keyOf(capture)));
}

const hasCounters = (row: Row): boolean => COUNTERS.some((name) => row[name] !== null);

/** The newest output says which interfaces there are. If it has no counters, a row keeps older ones, with their date. */
export function interfaceRows(captures: Capture[]): Row[] {
  return byDevice(captures).flatMap((own) => {
    const outputs = own.toSorted(oldestFirst).map((capture) => rowsOf(capture, interfaceRow));
    const counted = new Map(
      outputs
        .flat()
        .filter(hasCounters)
        .map((row) => [row.interface, row]),
    );
    return (outputs.at(-1) ?? []).map((row) => ({
      ...row,
      ...pick(counted.get(row.interface) ?? row, [...COUNTERS, "collected_at"]),
    }));
  });
}

const peerOf = ({ vrf, neighbor }: Row): string => `${vrf}\n${neighbor}`;

/** Those of an older summary's sessions about which a newer one says nothing. */
function leftBy(newer: Capture, older: Capture, sessions: Row[]): Row[] {
  const [is, was] = [bgpScopeOf(newer.command), bgpScopeOf(older.command)];
  const listed = new Set(rowsOf(newer, sessionRow).map(peerOf));
  const counts = countBy(sessions, peerOf);
  return sessions.filter((row) => {
    if (!["all", was.vrf, String(row.vrf).toLowerCase()].includes(is.vrf)) return true;
    if (is.family === "all" || is.family === was.family) return false;
    // A summary of all families does not say which one a row is of, unless the peer has only one.
    return !(was.family === "all" && listed.has(peerOf(row)) && counts[peerOf(row)] === 1);
  });
}

const breadthOf = ({ command }: Capture): number =>
  Object.values(bgpScopeOf(command)).filter((part) => part === "all").length;

/** A peer that is listed twice, in two families or routing instances, is two sessions: one may be down. */
export function sessionRows(captures: Capture[]): Row[] {
  return byDevice(captures).flatMap((own) => {
    const ordered = own.toSorted((a, b) => oldestFirst(a, b) || breadthOf(a) - breadthOf(b));
    return ordered.flatMap((older, at) =>
      ordered.slice(at + 1).reduce((rows, newer) => leftBy(newer, older, rows), rowsOf(older, sessionRow)),
    );
  });
}
