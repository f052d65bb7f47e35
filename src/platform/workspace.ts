import type { QuotaName } from "../api/credits.ts";
import type { SqlSandbox } from "../api/sandbox.ts";
import type { Actor } from "./actor.ts";
import type { TenantDatabase } from "./database.ts";
import type { TenantFiles } from "./files.ts";
import type { Results } from "./results.ts";

/** What one actor can reach. Routes and tools work through this and never see the bindings behind it. */
export interface Workspace {
  actor: Actor;
  db: TenantDatabase;
  files: TenantFiles;
  results: Results;
  sql: SqlSandbox;
  /** Counts one use against today's quota, or throws if none is left. */
  spendQuota(name: QuotaName): Promise<void>;
}
