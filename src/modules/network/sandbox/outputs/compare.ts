// What differs between two captures of one command, leaving out what changes by itself.

import { structuredPatch } from "diff";
import { difference, mapValues, omitBy } from "es-toolkit";
import { hideInDeviceOutput } from "../../../../shared/secrets/index.ts";
import { HIDDEN, withoutFingerprints } from "../../../../shared/secrets/placeholder.ts";
import { plural } from "../../../../shared/text.ts";
import { portCommand } from "../../contract/device-commands.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import type { CaptureKind, Comparable, Difference, Fields } from "../../contract/network.ts";
import { isTimeStamp } from "../../contract/terminal-noise.ts";
import { interfaceRow, neighborRow, type Row, sessionRow, textOf, versionRow } from "./rows.ts";

const DETAILS_SHOWN = 200;

const CONFIG_NOISE =
  /^(?:Building configuration|Current configuration ?:|Using \d+ out of|! ?(?:Last configuration change|NVRAM config last|No configuration change|Time:|Running configuration last done|Startup.config (?:last|saved))|## Last (?:commit|changed):|ntp clock-period |Load for five secs|Time source is |!?$)/i;

/** Counters and measurements, which are ignored when the rows of a non-standard parser are compared. */
const VOLATILE =
  /(?:^|_)(?:uptime|time|timer|age|when|last|count|counter|packets|pkts|bytes|octets|rate|errors|drops|crc|load|util|usage|used|free|temp|temperature|msg|delay|offset|jitter|disp|dispersion|reach|poll|holdtime|expires|up_down|years|weeks|days|hours|minutes|seconds)(?:_|$)/i;

interface Subject {
  toRow(fields: Fields): Row;
  nameOf(row: Row): string;
  watched: string[];
}

const SUBJECTS: Partial<Record<CaptureKind, Subject>> = {
  version: { toRow: versionRow, nameOf: () => "Device", watched: ["model", "os_version", "serial"] },
  interfaces: {
    toRow: interfaceRow,
    nameOf: (row) => `Interface ${row.interface}`,
    watched: ["link_status", "protocol_status", "description", "ip_address", "mtu"],
  },
  neighbors: {
    toRow: neighborRow,
    nameOf: (row) => `Neighbour ${row.neighbor} on ${row.port}`,
    watched: ["neighbor_port"],
  },
  bgp: {
    toRow: sessionRow,
    nameOf: (row) => `BGP session ${row.neighbor}${row.vrf === "default" ? "" : ` in ${row.vrf}`}`,
    watched: ["state", "remote_as", "local_as"],
  },
};

type Details = Record<"changed" | "added" | "gone", string[]>;

function compareSubjects({ toRow, nameOf, watched }: Subject, before: Fields[], after: Fields[]): Details {
  // A BGP peer is listed once for each of its families or routing instances.
  const byName = (rows: Fields[]): Map<string, Row> =>
    new Map(
      [...Map.groupBy(rows.map(toRow), nameOf)].flatMap(([name, alike]) =>
        alike.map((row, at): [string, Row] => [at === 0 ? name : `${name} (${at + 1})`, row]),
      ),
    );
  const [was, is] = [byName(before), byName(after)];
  const gone = [...was.keys()].filter((name) => !is.has(name)).map((name) => `${name} is gone`);
  const changed = [...is].flatMap(([name, row]) => {
    const old = was.get(name);
    if (!old) return [];
    return watched
      .filter((field) => old[field] !== row[field] && (field !== "link_status" || (old[field] && row[field])))
      .map((field) => `${name}: ${field} ${old[field] ?? "(none)"} → ${row[field] ?? "(none)"}`);
  });
  return {
    changed,
    added: [...is.keys()].filter((name) => !was.has(name)).map((name) => `${name} is new`),
    gone,
  };
}

function compareRows(before: Fields[], after: Fields[]): Details {
  const describe = (fields: Fields): string =>
    Object.entries(omitBy(mapValues(fields, textOf), (value, name) => value === null || VOLATILE.test(name)))
      .map(([name, value]) => `${name.toLowerCase()}=${value}`)
      .join(", ");
  const [was, is] = [before.map(describe), after.map(describe)];
  return {
    changed: [],
    added: difference(is, was).map((row) => `New: ${row}`),
    gone: difference(was, is).map((row) => `Gone: ${row}`),
  };
}

function compareConfigs(stored: string, latest: string): Difference {
  // Secrets are hidden again, since the rules may have improved after a capture was stored.
  const [before, after] = [hideInDeviceOutput(stored), hideInDeviceOutput(latest)];
  // A capture that arrived with its secrets hidden has no fingerprints, so both sides are compared without them.
  const isUnmarked = [before, after].some((text) => text.includes(HIDDEN));
  const steady = (text: string): string =>
    `${(isUnmarked ? withoutFingerprints(text) : text)
      .split("\n")
      .filter((line, at) => !CONFIG_NOISE.test(line) && !(at === 0 && isTimeStamp(line)))
      .join("\n")}\n`;
  const patch = structuredPatch("", "", steady(before), steady(after), "", "", {
    context: 3,
    maxEditLength: NETWORK_LIMITS.configDiffLines,
  });
  if (!patch)
    return {
      details: [`More than ${plural(NETWORK_LIMITS.configDiffLines, "line")} differ, too many to show`],
    };
  if (patch.hunks.length === 0) return { details: [] };

  const lines = patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  const marked = (mark: string): string[] =>
    lines.filter((line) => line[0] === mark).map((line) => line.slice(1));
  const [removed, added] = [marked("-"), marked("+")];
  const hidden = new Set(difference(removed, added).map(withoutFingerprints));
  const rekeyed = difference(added, removed)
    .map(withoutFingerprints)
    .filter((line) => hidden.has(line));
  return {
    details: [
      `${plural(added.length, "line")} added, ${removed.length} removed`,
      ...rekeyed.map((line) => `A secret changed: ${line.trim()}`),
    ],
    diff: withoutFingerprints(lines.join("\n")),
  };
}

export function compareOutputs(before: Comparable, after: Comparable): Difference {
  if (after.kind === "config") return compareConfigs(before.text, after.text);
  const subject = SUBJECTS[after.kind];
  const { changed, added, gone } = subject
    ? compareSubjects(subject, before.parsed?.standard ?? [], after.parsed?.standard ?? [])
    : compareRows(before.parsed?.rows ?? [], after.parsed?.rows ?? []);
  // Do not report a record as new or gone if the other side was only partly read, or asked about one port.
  const isNarrower = portCommand(after.command) && !portCommand(before.command);
  const details = [
    changed,
    before.status === "partial" ? [] : added,
    after.status === "partial" || isNarrower ? [] : gone,
  ].flat();
  const more = details.splice(DETAILS_SHOWN).length;
  return { details: more > 0 ? [...details, `And ${more} more`] : details };
}
