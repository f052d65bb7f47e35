import {
  boolean,
  index,
  integer,
  json,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  uuid,
} from "drizzle-orm/pg-core";
import type { Sealed } from "../../../core/platform/sealing.ts";
import type { FieldChange } from "../../../shared/approvals.ts";
import type { JsonObject } from "../../../shared/common.ts";
import type { ConnectorRef } from "../../../shared/connectors.ts";
import type { Change } from "../contract/changes.ts";
import type { AuthForm, Preset, Service } from "../contract/services.ts";
import type { ApiCall } from "./api-call.ts";

/** `id` names the compiled description in the bucket. */
export type StoredDescription = NonNullable<Service["description"]> & { id: string; operations: number };

export const services = pgTable(
  "services",
  {
    tenant_id: uuid().notNull(),
    name: text().notNull(),
    /** New with every change to the row, so that a slow change cannot overwrite a later one. */
    revision: uuid().notNull(),
    url: text().notNull(),
    connector: jsonb().$type<ConnectorRef>(),
    auth: jsonb().$type<AuthForm>().notNull(),
    secret: text().$type<Sealed>(),
    preset: text().$type<Preset>(),
    readonly: boolean().notNull(),
    read_paths: jsonb().$type<string[]>().notNull(),
    token_cannot_write: boolean().notNull(),
    spec_path: text(),
    description: jsonb().$type<StoredDescription>(),
    sample: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.name] })],
);

export type ServiceRow = typeof services.$inferSelect;

/** The stored content of a write. */
export interface ChangeContent {
  diff: FieldChange[];
  body?: unknown;
  before?: unknown;
  after?: unknown;
}

/** Where to ask whether a proposal still waits. */
export interface ProposalRef {
  thread_id: string | null;
  proposal_id: string;
}

export const changes = pgTable(
  "changes",
  {
    tenant_id: uuid().notNull(),
    id: uuid().notNull(),
    timestamp: timestamp({ withTimezone: true }).notNull(),
    service: text().notNull(),
    /** The service's URL at the time. An undo is refused if it has changed since. */
    service_url: text().notNull(),
    connector_id: uuid(),
    method: text().notNull(),
    url: text().notNull(),
    target: text(),
    status: text().$type<Change["status"]>().notNull(),
    reason: text(),
    http_status: integer(),
    requested_by: text().notNull(),
    approved_by: text().notNull(),
    thread_id: uuid(),
    run_id: uuid(),
    plan_id: uuid(),
    read_back: boolean().notNull(),
    // `content` and `inverse` are `json`, because `jsonb` refuses some text that a service may return.
    content: json().$type<ChangeContent>().notNull(),
    inverse: json().$type<ApiCall>(),
    /** For a write with secrets: the sealed values that an undo needs. The columns above have them redacted. */
    originals: text().$type<Sealed>(),
    undoes: uuid(),
    undone_by: uuid(),
    /** An undo that is under way, or that may have made something and must not be repeated. */
    undone_maybe_by: uuid(),
    last_undo: jsonb().$type<ProposalRef>(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant_id, table.id] }),
    index("changes_by_plan").on(table.tenant_id, table.plan_id),
  ],
);

/** The sample lab's inventory API keeps its devices here. */
export const sampleDevices = pgTable(
  "sample_devices",
  { tenant_id: uuid().notNull(), id: integer().notNull(), fields: json().$type<JsonObject>().notNull() },
  (table) => [primaryKey({ columns: [table.tenant_id, table.id] })],
);
