// Syncs `netops.devices` with a NetBox. The values of each NetBox's last sync are kept in `netops.netbox_devices`, to
// tell them from the values that the team entered.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { countBy, omit, pick, pickBy, uniq } from "es-toolkit";
import type { Column } from "../../../../shared/tables.ts";
import { type Inventory, type InventoryChanges, NETBOX_FIELDS, REMOVED } from "../../contract/network.ts";
import { hostnames } from "../../contract/network-names.ts";
import {
  addDevice,
  customValues,
  deleteDevice,
  type StoredDevice,
  sourcesOf,
  storedDevices,
  updateDevice,
} from "./device-rows.ts";
import type { Row } from "./rows.ts";

const NETBOX = "netbox";

/** `device` is the row's hostname in `devices`, and `covers` is JSON of the team's values that NetBox's hide. */
const RECORDED = ["service", "id", "hostname", "device", ...NETBOX_FIELDS, "covers"];

export const NETBOX_COLUMNS: Column[] = RECORDED.map((name) => ({ name, type: "TEXT" }));

const SELF_REPORTED = ["platform", "vendor", "model", "serial"];

const NO_VALUES: Row = Object.fromEntries(NETBOX_FIELDS.map((field) => [field, null]));

const keyOf = (name: unknown): string => String(name).toLowerCase();

const filled = (row: Row): Row => pickBy(pick(row, NETBOX_FIELDS), (value) => value != null) as Row;

/** What a row would hold without NetBox. */
function ownValues(row: StoredDevice, synced: Row | undefined): Row {
  const sources = sourcesOf(row);
  const own = omit(filled(row), row.status === REMOVED ? ["status"] : []);
  if (!sources.includes(NETBOX)) return own;
  // With no record of the last sync, a value is taken to be NetBox's unless the team or the device could have given it.
  if (!synced)
    return sources.includes("manual") ? own : pick(own, sources.includes("import") ? SELF_REPORTED : []);
  const covered = pickBy(
    JSON.parse(String(synced.covers ?? "{}")),
    (_, field) => row[field] === synced[field],
  );
  return filled({ ...pickBy(own, (value, field) => value !== synced[field]), ...covered });
}

/** The row of each listed device. Two devices never share one, as `sw1.east` and `sw1.west` might share `sw1`. */
function matchRows(listed: Row[], rows: StoredDevice[]): (StoredDevice | undefined)[] {
  const byName = new Map(rows.map((row) => [keyOf(row.hostname), row]));
  // A row that came only from NetBox is matched by its exact name, so that any rename counts as a change.
  const shared = hostnames(rows.filter(({ source }) => source !== NETBOX).map(({ hostname }) => hostname));
  const nearest = listed.map(({ hostname }) =>
    keyOf(byName.has(keyOf(hostname)) ? hostname : (shared.find(String(hostname)) ?? hostname)),
  );
  const claims = countBy(nearest, (key) => key);
  return nearest.map((key, at) =>
    key === keyOf(listed[at]?.hostname) || claims[key] === 1 ? byName.get(key) : undefined,
  );
}

/** Handles a device that has left NetBox. Its row stays, less NetBox's values, if it has another source. */
function release(db: Database, row: StoredDevice, own: Row): void {
  const rest = sourcesOf(row).filter((source) => source !== NETBOX);
  const status = rest.includes("manual") ? null : REMOVED;
  if (rest.length === 0) deleteDevice(db, row);
  else updateDevice(db, row, { ...NO_VALUES, status, ...own, source: rest.join(", ") });
}

export function syncNetBox(db: Database, { service, others, devices }: Inventory): InventoryChanges {
  const records = db.selectObjects("SELECT * FROM netbox_devices") as Row[];
  const synced = new Map(records.map((record) => [keyOf(record.device), record]));
  const elsewhere = records.filter((record) => others.some(({ name }) => name === record.service));
  const rows = storedDevices(db, "import");
  const matched = matchRows(devices, rows);
  const changes: InventoryChanges = { added: 0, removed: [], cleared: [] };

  // A row with no sync record may belong to any NetBox, so it is kept until all of them have been synced.
  const isAllKnown = others.every(
    ({ name, isNetBox }) => !isNetBox || elsewhere.some((record) => record.service === name),
  );
  const kept = new Set(matched);
  const syncedElsewhere = new Map(elsewhere.map((record) => [keyOf(record.device), record]));
  const customById = new Map<unknown, Row>();
  for (const row of rows.filter((row) => !kept.has(row) && sourcesOf(row).includes(NETBOX))) {
    const [was, other] = [synced.get(keyOf(row.hostname)), syncedElsewhere.get(keyOf(row.hostname))];
    if (other || !(was || isAllKnown)) continue;
    if (was?.service === service) customById.set(was.id, customValues(row));
    release(db, row, ownValues(row, was));
    changes.removed.push(row.hostname);
  }

  db.exec({
    sql: "DELETE FROM netbox_devices WHERE service NOT IN (SELECT value FROM json_each(?))",
    bind: [JSON.stringify(uniq(elsewhere.map((record) => record.service)))],
  });
  for (const [at, device] of devices.entries()) {
    const found = matched[at];
    const row = found ?? addDevice(db, device.hostname, NETBOX);
    const own = found ? ownValues(found, synced.get(keyOf(row.hostname))) : {};
    const values = { ...NO_VALUES, ...own, ...filled(device) };
    const hostname = row.source === NETBOX ? device.hostname : row.hostname;
    const source = uniq([...sourcesOf(row), NETBOX]).join(", ");
    // A renamed device keeps the columns that the team added.
    updateDevice(db, row, { ...(!found && customById.get(device.id)), ...values, hostname, source });

    const record: Row = { ...device, service, device: hostname, covers: JSON.stringify(own) };
    db.exec({
      sql: `INSERT INTO netbox_devices (${RECORDED}) VALUES (${RECORDED.map(() => "?")})`,
      bind: RECORDED.map((name) => record[name] ?? null),
    });
    const fields = NETBOX_FIELDS.filter((field) => row[field] != null && values[field] === null);
    if (!found) changes.added++;
    else if (fields.length > 0) changes.cleared.push({ hostname, fields });
  }
  return changes;
}
