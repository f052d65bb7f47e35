import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Tool } from "./engine/tool.ts";
import type { Route } from "./http/route.ts";
import type { Env } from "./platform/env.ts";
import type { Workspace } from "./platform/workspace.ts";
import type { NameSource } from "./tenants/names.ts";
import type { DeletedThread } from "./tenants/records.ts";

/** A table whose rows belong to tenants. They are in a tenant's export, and are deleted with it. */
export interface TenantTable {
  table: PgTable & { tenant_id: PgColumn };
  /** A column, or several, unique within a tenant. The export pages by it. */
  key: PgColumn[];
  /** Columns that never leave, such as sealed secrets. */
  hidden?: string[];
  /** How many rows the export reads at once, if they are large. */
  pageRows?: number;
  /** Keeps the rows after the tenant has gone, with these values in place of whatever names a person. */
  keptAs?: Record<string, null>;
}

export interface Feature {
  /** The heading of its routes in the API reference. */
  name: string;
  routes: Route[];
  tools?: Tool[];
  tables?: TenantTable[];
  /** The names that agents are told of with each question. */
  names?: NameSource;
  /** What it keeps for a tenant outside Postgres and R2, such as in an object of its own. */
  held?: {
    /** The file in the tenant's export, without `.json`. */
    name: string;
    /** It must hold no secret. */
    export(env: Env, tenantId: string): Promise<unknown>;
    erase(env: Env, tenantId: string): Promise<void>;
  };
  /** Its part in a person's deleting a thread. Each can be run again. */
  threadDeletion?: {
    /** Deletes what it keeps of the thread. */
    forget(env: Env, thread: DeletedThread): Promise<void>;
    /** The ids of the files and handles that it uses, which stay. Other ids among them do no harm. */
    itemsInUse(env: Env, tenantId: string): Promise<string[]>;
  };
  /** Its part of the sample lab. Each gives the names of what it added or removed, and can be run again. */
  sample?: {
    kind: "tables" | "services" | "boards";
    add(workspace: Workspace): Promise<string[]>;
    remove(workspace: Workspace): Promise<string[]>;
  };
  /** Works out its rows in the team's tables again, after a migration has marked their schema as outdated. */
  rebuild?(workspace: Workspace): Promise<void>;
  /** Seals a tenant's secrets under the current master secret, and says how many needed it. */
  reseal?(env: Env, tenantId: string): Promise<number>;
}
