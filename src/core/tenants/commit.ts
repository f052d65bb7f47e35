// Commits a change in Postgres together with its audit event, whose chain is in the tenant's object.
//
// The event is staged there first. The change's own transaction then adds the staging id to an outbox in
// Postgres, and the object chains an event only once it knows of that row: from the caller or, after a crash,
// by looking. The row holds nothing but the id, so someone who can write to Postgres cannot forge an event.
import { type SQLWrapper, sql } from "drizzle-orm";
import { database, isRefusedData } from "../platform/database.ts";
import type { Env } from "../platform/env.ts";
import { newId } from "../platform/ids.ts";
import { logError } from "../platform/log.ts";
import { ignoreMissingTenant, tenantStub } from "./object.ts";
import { auditOutbox } from "./postgres-schema.ts";
import type { StagedRecord } from "./records.ts";

export interface TenantEvent {
  tenantId: string;
  record: StagedRecord;
}

/**
 * Runs inserts, updates and deletes in one transaction, and records the events, one for each tenant, if any of them changed a row.
 * It says whether one did. The statements must have no `returning`.
 */
export async function commitWithEvents(
  env: Env,
  events: TenantEvent[],
  statements: SQLWrapper[],
): Promise<boolean> {
  const pg = database(env);
  const id = newId();
  const keys = JSON.stringify(events.map(({ tenantId }) => ({ tenant_id: tenantId, event_id: id })));
  const [first, ...rest] = statements.map((statement) =>
    pg.execute(sql`
      WITH changed AS (${statement.getSQL()} RETURNING 1), marked AS (
        INSERT INTO ${auditOutbox} SELECT * FROM json_populate_recordset(NULL::${auditOutbox}, ${keys})
        WHERE EXISTS (SELECT FROM changed) ON CONFLICT DO NOTHING
      )
      SELECT 1 FROM changed LIMIT 1`),
  );
  if (!first) return false;

  const resolve = (isCommitted: boolean): Promise<unknown> =>
    Promise.all(
      events.map(({ tenantId }) =>
        tenantStub(env, tenantId)
          .resolveEvent(id, isCommitted)
          .catch(ignoreMissingTenant)
          // The object's alarm finds out by itself, so the change is not reported as failed.
          .catch((error: unknown) => logError("event_left_staged", error, { tenant_id: tenantId })),
      ),
    );

  await Promise.all(events.map(({ tenantId, record }) => tenantStub(env, tenantId).stageEvent(id, record)));
  const results = await pg.batch([first, ...rest]).catch(async (error: unknown) => {
    // After any other failure the transaction may yet have been committed.
    if (isRefusedData(error)) await resolve(false);
    throw error;
  });
  const isChanged = results.some(({ rows }) => rows.length > 0);
  await resolve(isChanged);
  return isChanged;
}
