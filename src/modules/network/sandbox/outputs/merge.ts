// Merges a device's rows where several of its commands describe the same interfaces or sessions.
import { countBy, pick, pickBy } from "es-toolkit";
import { portCommand } from "../../contract/device-commands.ts";
import { type Capture, COUNTERS, type Fields } from "../../contract/network.ts";
import { bgpScopeOf, isBrief, topicOf } from "../../contract/topics.ts";
import { interfaceRow, type Row, sessionRow } from "./rows.ts";

const oldestFirst = (a: Capture, b: Capture): number => a.collected_at.localeCompare(b.collected_at);

const rowsOf = ({ device, collected_at, parsed }: Capture, toRow: typeof sessionRow): Row[] =>
  (parsed?.standard ?? []).map((fields) => ({ ...toRow(fields), device, collected_at }));

const byDevice = (captures: Capture[]): Capture[][] => [
  ...Map.groupBy(captures, ({ device }) => device).values(),
];

const isOfPort = ({ command }: Pick<Capture, "command">): boolean => portCommand(command) !== undefined;

/** Orders captures so that later ones win: by time, then brief listings, full listings, and last those of one port. */
const weakestFirst = (a: Capture, b: Capture): number =>
  oldestFirst(a, b) || Number(isBrief(b)) - Number(isBrief(a)) || Number(isOfPort(a)) - Number(isOfPort(b));

/** Leaves out each capture for which its device has a newer one on the same topic. */
export function current(captures: Capture[]): Capture[] {
  const keyOf = (capture: Capture): string => `${capture.device}\n${topicOf(capture)}`;
  const newest = new Map(
    captures.toSorted(oldestFirst).map((capture) => [keyOf(capture), capture.collected_at]),
  );
  return captures.filter((capture) => capture.collected_at === newest.get(keyOf(capture)));
}

const listsAddresses = ({ command }: Capture): boolean => / ip interface /.test(command);

const listsDescriptions = ({ command }: Capture): boolean => / descriptions?$/.test(command);

/** Whether it gives the state of a device's ports in general. NX-OS lists descriptions with no state. */
export const surveysPorts = (capture: Pick<Capture, "command">): boolean =>
  !isOfPort(capture) && !/^show (?:interface description|interfaces descriptions)$/.test(capture.command);

/** Whether a capture lists every interface, so that one which it lacks does not exist. */
export function listsAll(capture: Capture): boolean {
  if (capture.status === "partial" || isOfPort(capture)) return false;
  // Only IOS lists the interfaces that have no address beside those that have one.
  if (listsAddresses(capture)) return capture.platform === "cisco_ios";
  return !isBrief(capture) || capture.command === "display interface brief";
}

/** In NX-OS's listings of states, a port with no optic and a VLAN's interface look the same whether or not they are shut. */
const hidesShutdown = ({ platform, command }: Capture, { link_status }: Fields): boolean =>
  platform === "cisco_nxos" &&
  /^show interface .*(?:status|brief)$/.test(command) &&
  /^down$|absen/i.test(String(link_status));

/** A brief listing changes only what it shows, and may cut a description short. */
function updated(known: Row | undefined, row: Row, capture: Capture): Row {
  if (!known) return row;
  const isCut = String(known.description).startsWith(String(row.description).replace(/\.{3}$/, ""));
  const shown = (value: unknown, name: string): boolean => {
    if (name === "description" && isBrief(capture))
      return value === null ? listsDescriptions(capture) : !isCut;
    // A Junos unit that is shown by itself does not say how its port is.
    if (name === "link_status") return value !== null;
    if (name === "protocol_status" && row.link_status && row.link_status !== known.link_status) return true;
    if (name === "ip_address" && listsAddresses(capture)) return true;
    return value !== null || !(isBrief(capture) || COUNTERS.includes(name));
  };
  const keepsOld = [...COUNTERS, "link_status"].some((name) => row[name] === null && known[name] !== null);
  return { ...known, ...(pickBy(row, shown) as Row), ...(keepsOld && pick(known, ["collected_at"])) };
}

/** The newest complete listing says which interfaces exist. A row with older counters or state keeps their date. */
export function interfaceRows(captures: Capture[]): Row[] {
  return byDevice(captures).flatMap((own) => {
    let known = new Map<unknown, Row>();
    for (const capture of own.toSorted(weakestFirst)) {
      const rows = rowsOf(capture, interfaceRow).map((row, at): [unknown, Row] => {
        const old = known.get(row.interface);
        const staysShut =
          old?.link_status === "admin_down" && hidesShutdown(capture, capture.parsed?.standard[at] ?? {});
        return [
          row.interface,
          updated(old, staysShut ? { ...row, link_status: "admin_down" } : row, capture),
        ];
      });
      known = new Map([...(listsAll(capture) ? [] : known), ...rows]);
    }
    return [...known.values()];
  });
}

const peerOf = ({ vrf, neighbor }: Row): string => `${vrf}\n${neighbor}`;

/** The sessions of an older summary that a newer summary does not cover. */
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
