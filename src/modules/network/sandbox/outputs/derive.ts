// The tables that are derived from the newest captures.

import { mapValues, uniq } from "es-toolkit";
import type { Column } from "../../../../shared/tables.ts";
import { DATA_LIMITS } from "../../../data/contract/limits.ts";
import { type Capture, type CaptureKind, DEVICE_FIELDS, type TablesToFill } from "../../contract/network.ts";
import { type Hostnames, tableOf } from "../../contract/network-names.ts";
import { linkRows } from "./links/rows.ts";
import { current, interfaceRows, sessionRows, surveysPorts } from "./merge.ts";
import { type Row, textOf } from "./rows.ts";

export interface Derived {
  table: string;
  columns: Column[];
  rows: Row[];
}

const COUNTS = ["mtu", "input_errors", "crc_errors", "output_errors", "prefixes_received"];

const columnsOf = (names: string): Column[] =>
  names.split(" ").map((name) => ({ name, type: COUNTS.includes(name) ? "INTEGER" : "TEXT" }));

export const DEVICE_COLUMNS = columnsOf(DEVICE_FIELDS.join(" "));

/** Adds `_` to a parser's field that clashes with one of the table's own columns, or with SQLite's row id. */
const fieldName = (name: string): string =>
  name.toLowerCase().replace(/^(device|collected_at|source|oid|rowid|_rowid_)$/, "$1_");

function commandTable(table: string, captures: Capture[]): Derived {
  const rows = captures.flatMap(({ device, collected_at, parsed }) =>
    (parsed?.rows ?? []).map((fields) => ({
      device,
      ...Object.fromEntries(
        Object.entries(mapValues(fields, textOf)).map(([name, value]) => [fieldName(name), value]),
      ),
      collected_at,
    })),
  );
  const fields = uniq(captures.flatMap(({ parsed }) => (parsed?.columns ?? []).map(fieldName)));
  const names = ["device", ...fields.slice(0, DATA_LIMITS.tableColumns - 3), "collected_at", "source"];
  return { table, columns: names.map((name) => ({ name, type: "TEXT" })), rows };
}

export function deriveTables({ latest, readable, former }: TablesToFill, names: Hostnames): Derived[] {
  const named = <T extends { device: string }>(capture: T): T => ({
    ...capture,
    device: names.adopt(capture.device),
  });
  const captures = readable.map(named);
  const ofKind = (wanted: CaptureKind): Capture[] => captures.filter(({ kind }) => kind === wanted);
  const byTable = Map.groupBy(
    captures.filter(({ parsed }) => parsed),
    ({ command }) => tableOf(command),
  );
  return [
    {
      table: "topology_links",
      columns: columnsOf(
        "local_device local_interface remote_device remote_interface protocol source state reason reported_by last_seen",
      ),
      rows: linkRows({ latest: latest.map(named), readable: captures, former: former.map(named) }, names),
    },
    {
      table: "interfaces",
      columns: columnsOf(
        "device interface link_status protocol_status description ip_address mtu input_errors crc_errors output_errors collected_at source",
      ),
      rows: interfaceRows(ofKind("interfaces")),
    },
    {
      table: "bgp_sessions",
      columns: columnsOf(
        "device vrf neighbor remote_as local_as state prefixes_received uptime collected_at source",
      ),
      rows: sessionRows(ofKind("bgp")),
    },
    {
      table: "collections",
      columns: columnsOf("device command kind status reason collected_at source"),
      // Health checks take `interfaces` output as covering the whole device, so narrower output is listed as `other`.
      rows: latest
        .map(named)
        .map((row) => (row.kind === "interfaces" && !surveysPorts(row) ? { ...row, kind: "other" } : row)),
    },
    ...[...byTable].map(([table, own]) => commandTable(table, current(own))),
  ];
}
