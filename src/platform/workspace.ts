import type { SqlSandbox } from "../api/sandbox.ts";
import type { Actor } from "./actor.ts";
import { type TenantDatabase, tenantDatabase } from "./database.ts";
import type { Env } from "./env.ts";
import { type TenantFiles, tenantFiles } from "./files.ts";
import { type Results, userResults } from "./results.ts";

/** What one actor can reach. Routes and tools work through this and never see the bindings behind it. */
export interface Workspace {
  actor: Actor;
  db: TenantDatabase;
  files: TenantFiles;
  results: Results;
  sql: SqlSandbox;
}

export function workspaceOf(env: Env, actor: Actor): Workspace {
  const files = tenantFiles(env.FILES, actor.tenantId);
  return {
    actor,
    db: tenantDatabase(env, actor.tenantId),
    files,
    results: userResults(files, actor),
    sql: env.SQL_SANDBOX,
  };
}
