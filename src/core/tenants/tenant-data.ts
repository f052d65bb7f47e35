import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Env } from "../platform/env.ts";
import type { Workspace } from "../platform/workspace.ts";
import type { NameSource } from "./names.ts";
import type { DeletedThread } from "./records.ts";

/** A Postgres table whose rows belong to tenants. They are in a tenant's export, and are deleted with it. */
export interface TenantTable {
  table: PgTable & { tenant_id: PgColumn };
  /** A column, or several, unique within a tenant. The export pages by it. */
  key: PgColumn[];
  /** Columns that are left out of the export, such as sealed secrets. */
  hidden?: string[];
  /** How many rows the export reads at once, if they are large. */
  pageRows?: number;
  /** For a table whose old rows are upgraded as they are read, so that the export has them as the API gives them. */
  current?(row: object, workspace: Workspace): object | Promise<object>;
  /** Keeps the rows after the tenant has gone, with these values in place of whatever names a person. */
  anonymised?: Record<string, null>;
}

/** A module's part in deleting a thread. Each step may be run more than once. */
export interface ThreadDeletion {
  /** Deletes what the module keeps of the thread. */
  forget?(env: Env, thread: DeletedThread): Promise<void>;
  /** The ids of the files and handles that the module still uses, which stay. Other ids among them do no harm. */
  itemsInUse?(env: Env, tenantId: string): Promise<string[]>;
  /** For the module that stores files: those that the thread's runs made or its owner attached. */
  filesOf?(workspace: Workspace, thread: DeletedThread): Promise<string[]>;
  /** For the same module: deletes files that nothing uses any more. */
  deleteFiles?(workspace: Workspace, ids: string[]): Promise<void>;
}

/** What a module stores for a tenant, so that the tenant can be exported, upgraded and deleted as a whole. */
export interface TenantData {
  tables?: TenantTable[];
  /** What it stores outside Postgres and R2, such as in a Durable Object of its own. */
  externalStorage?: {
    /** The file in the tenant's export, without `.json`. */
    name: string;
    /** It must hold no secret. */
    export(env: Env, tenantId: string): Promise<unknown>;
    erase(env: Env, tenantId: string): Promise<void>;
  };
  /** The names that agents are told of with each question. */
  names?: NameSource;
  threadDeletion?: ThreadDeletion;
  /** Its part of the sample lab. Each gives the names of what it added or removed, and can be run again. */
  sample?: {
    kind: "tables" | "services" | "boards";
    add(workspace: Workspace): Promise<string[]>;
    remove(workspace: Workspace): Promise<string[]>;
  };
  /**
   * Works out its rows in the team's tables again, after a migration has marked their schema as outdated. Readers
   * of those tables wait for it, so it must not query them.
   */
  rebuild?(workspace: Workspace): Promise<void>;
  /** Seals a tenant's secrets under the current master secret, and says how many needed it. */
  reseal?(env: Env, tenantId: string): Promise<number>;
}
