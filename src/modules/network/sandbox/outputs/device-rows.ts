// Reads and writes rows of `netops.devices` in place, so that a team's own rows and columns stay.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { mapKeys, omit } from "es-toolkit";
import { quoteName } from "../../../../shared/tables.ts";
import { type CaptureSource, DEVICE_FIELDS } from "../../contract/network.ts";
import type { Row } from "./rows.ts";

/** Column names are in lower case. */
export type StoredDevice = Row & { _id: number; hostname: string };

export function storedDevices(db: Database, source: CaptureSource): StoredDevice[] {
  const rows = db.selectObjects(
    "SELECT _rowid_ AS _id, * FROM devices WHERE hostname <> '' AND (source IS 'sample') = ?",
    [Number(source === "sample")],
  );
  return rows
    .map((row) => mapKeys(row, (_, name) => name.toLowerCase()))
    .map((row) => ({ ...row, hostname: String(row.hostname) }) as StoredDevice);
}

export const sourcesOf = ({ source }: Row): string[] => String(source ?? "manual").split(/, */);

/** The values in the columns that the team added. */
export const customValues = (row: StoredDevice): Row => omit(row, ["_id", ...DEVICE_FIELDS]);

export function addDevice(db: Database, hostname: string, source: string): StoredDevice {
  const id = db.selectValue("INSERT INTO devices (hostname, source) VALUES (?, ?) RETURNING _rowid_", [
    hostname,
    source,
  ]);
  return { _id: Number(id), hostname, source };
}

export function updateDevice(db: Database, { _id }: StoredDevice, values: Row): void {
  const assignments = Object.keys(values).map((name) => `${quoteName(name)} = ?`);
  db.exec({
    sql: `UPDATE devices SET ${assignments.join(", ")} WHERE _rowid_ = ?`,
    bind: [...Object.values(values), _id],
  });
}

export function deleteDevice(db: Database, { _id }: StoredDevice): void {
  db.exec({ sql: "DELETE FROM devices WHERE _rowid_ = ?", bind: [_id] });
}
