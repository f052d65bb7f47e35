import {
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uuid,
} from "drizzle-orm/pg-core";
import type { CaptureKind, CaptureSource, CaptureStatus, ParsedRows } from "../../contract/network.ts";

export const snapshots = pgTable(
  "network_snapshots",
  {
    tenant_id: uuid().notNull(),
    id: uuid().notNull(),
    label: text().notNull(),
    source: text().$type<CaptureSource>().notNull(),
    collected_at: timestamp({ withTimezone: true }).notNull(),
    devices: integer().notNull(),
    outputs: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.id] })],
);

/** One command's output from one device. It repeats its snapshot's source and time, by which it is looked up. */
export const captures = pgTable(
  "network_captures",
  {
    tenant_id: uuid().notNull(),
    snapshot_id: uuid().notNull(),
    position: integer().notNull(),
    source: text().$type<CaptureSource>().notNull(),
    collected_at: timestamp({ withTimezone: true }).notNull(),
    device: text().notNull(),
    platform: text().notNull(),
    command: text().notNull(),
    kind: text().$type<CaptureKind>().notNull(),
    status: text().$type<CaptureStatus>().notNull(),
    reason: text(),
    text: text().notNull(),
    parsed: jsonb().$type<ParsedRows>(),
  },
  (table) => [
    primaryKey({
      name: "network_captures_key",
      columns: [table.tenant_id, table.snapshot_id, table.position],
    }),
    foreignKey({
      name: "network_captures_snapshot",
      columns: [table.tenant_id, table.snapshot_id],
      foreignColumns: [snapshots.tenant_id, snapshots.id],
    }).onDelete("cascade"),
    index("network_captures_by_command").on(table.tenant_id, table.source, table.command),
  ],
);

/** The HMAC key for the fingerprints of a tenant's device secrets. It is never exported. */
export const fingerprintKeys = pgTable("network_fingerprint_keys", {
  tenant_id: uuid().primaryKey(),
  key: text().notNull(),
});
