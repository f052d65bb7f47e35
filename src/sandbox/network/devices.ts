// Merges what is learnt about devices into `netops.devices`, in place, so that a team's own rows and columns stay.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { pickBy, uniq } from "es-toolkit";
import { quoteName } from "../../api/data.ts";
import type { Capture, CaptureSource, TablesToFill } from "../../api/network.ts";
import { type Hostnames, hostnames, vendorOf } from "../../api/network-names.ts";
import { type Row, versionRow } from "./rows.ts";

type Stored = Row & { _id: number };

const storedDevices = (db: Database, source: CaptureSource): Stored[] =>
  db.selectObjects(
    `SELECT _rowid_ AS _id, CAST(hostname AS TEXT) AS hostname, source AS source
     FROM devices WHERE hostname <> '' AND (source IS 'sample') = ?`,
    [Number(source === "sample")],
  ) as Stored[];

const sourcesOf = ({ source }: Row): string[] => String(source ?? "manual").split(/, */);

function observed(captures: Omit<Capture, "parsed">[], versions: Capture[]): Row {
  const newest = captures.reduce((a, b) => (b.collected_at > a.collected_at ? b : a));
  const [version] = versions.toSorted((a, b) => b.collected_at.localeCompare(a.collected_at));
  return {
    platform: newest.platform,
    vendor: vendorOf(newest.platform) ?? null,
    ...versionRow(version?.parsed?.standard[0] ?? {}),
    // The row is as old as its model and version, whatever else has been captured since.
    collected_at: (version ?? newest).collected_at,
  };
}

/** Gives the inventory's hostnames, and how many of them are new. An empty value never replaces another. */
export function mergeDevices(
  db: Database,
  { source, latest, readable, inventory, deleted = [] }: TablesToFill,
): { names: Hostnames; added: number } {
  const stored = new Map(storedDevices(db, source).map((row) => [String(row.hostname), row]));
  const names = hostnames([...stored.keys()]);
  const before = stored.size;

  function merge(hostname: string, from: string, fields: Row): void {
    const row = stored.get(hostname) ?? {
      _id: Number(db.selectValue("INSERT INTO devices (hostname) VALUES (?) RETURNING _rowid_", [hostname])),
      source: from,
    };
    const values = {
      ...pickBy(fields, (value) => value !== null),
      source: uniq([...sourcesOf(row), from]).join(", "),
    };
    const assignments = Object.keys(values).map((name) => `${quoteName(name)} = ?`);
    db.exec({
      sql: `UPDATE devices SET ${assignments.join(", ")} WHERE _rowid_ = ?`,
      bind: [...Object.values(values), row._id],
    });
    stored.set(hostname, { ...row, ...values });
  }

  for (const { hostname, ...fields } of inventory?.devices ?? [])
    merge(names.adopt(hostname), inventory?.source ?? source, fields);

  // Second, since what a device says of itself counts for more than what an inventory says of it.
  const byDevice = <T extends { device: string }>(captures: T[]): Map<string, T[]> =>
    Map.groupBy(captures, ({ device }) => names.adopt(device));
  const versions = byDevice(readable.filter(({ kind }) => kind === "version"));
  const collected = byDevice(latest);
  for (const [hostname, captures] of collected)
    merge(hostname, source, observed(captures, versions.get(hostname) ?? []));
  const added = stored.size - before;

  for (const hostname of new Set(deleted.map(({ device }) => names.find(device) ?? device))) {
    const row = stored.get(hostname);
    if (!row || collected.has(hostname)) continue;
    const others = sourcesOf(row).filter((name) => name !== source);
    if (others.length === 0) db.exec({ sql: "DELETE FROM devices WHERE _rowid_ = ?", bind: [row._id] });
    else
      db.exec({
        sql: "UPDATE devices SET source = ?, collected_at = NULL WHERE _rowid_ = ?",
        bind: [others.join(", "), row._id],
      });
  }
  return { names, added };
}
