// Merges the platform, model and version that devices report into `netops.devices`.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { pickBy, uniq } from "es-toolkit";
import type { Capture, TablesToFill } from "../../contract/network.ts";
import { type Hostnames, hostnames, vendorOf } from "../../contract/network-names.ts";
import { addDevice, deleteDevice, sourcesOf, storedDevices, updateDevice } from "./device-rows.ts";
import { type Row, versionRow } from "./rows.ts";

function observed(captures: Omit<Capture, "parsed">[], versions: Capture[]): Row {
  const newest = captures.reduce((a, b) => (b.collected_at > a.collected_at ? b : a));
  const [version] = versions.toSorted((a, b) => b.collected_at.localeCompare(a.collected_at));
  return {
    platform: newest.platform,
    vendor: vendorOf(newest.platform) ?? null,
    ...versionRow(version?.parsed?.standard[0] ?? {}),
    // The row is dated by its version capture, even if other commands were captured later.
    collected_at: (version ?? newest).collected_at,
  };
}

/** Returns the inventory's hostnames. An empty value never replaces a stored one. */
export function mergeDevices(
  db: Database,
  { source, latest, readable, listed = [], deleted = [] }: TablesToFill,
): Hostnames {
  const stored = new Map(storedDevices(db, source).map((row) => [row.hostname, row]));
  for (const { hostname, ...fields } of listed) {
    const row = stored.get(hostname) ?? addDevice(db, hostname, source);
    updateDevice(db, row, fields);
    stored.set(hostname, row);
  }
  const names = hostnames([...stored.keys()]);

  const byDevice = <T extends { device: string }>(captures: T[]): Map<string, T[]> =>
    Map.groupBy(captures, ({ device }) => names.adopt(device));
  const versions = byDevice(readable.filter(({ kind }) => kind === "version"));
  const collected = byDevice(latest);
  for (const [hostname, captures] of collected) {
    const row = stored.get(hostname) ?? addDevice(db, hostname, source);
    updateDevice(db, row, {
      ...pickBy(observed(captures, versions.get(hostname) ?? []), (value) => value !== null),
      source: uniq([...sourcesOf(row), source]).join(", "),
    });
  }

  for (const hostname of new Set(deleted.map(({ device }) => names.find(device) ?? device))) {
    const row = stored.get(hostname);
    if (!row || collected.has(hostname)) continue;
    const others = sourcesOf(row).filter((name) => name !== source);
    if (others.length === 0) deleteDevice(db, row);
    else updateDevice(db, row, { source: others.join(", "), collected_at: null });
  }
  return names;
}
