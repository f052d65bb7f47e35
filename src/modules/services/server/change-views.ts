import { and, desc, eq, gte, inArray, isNotNull, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import pMap from "p-map";
import { storableText, type TenantDatabase } from "../../../core/platform/database.ts";
import type { Member } from "../../../core/tenants/member.ts";
import { type Page, toPage } from "../../../shared/common.ts";
import { hideInData, hideInUrl } from "../../../shared/secrets/index.ts";
import type { ChangeQuery } from "../contract/change-routes.ts";
import type { Change, ChangeDetail } from "../contract/changes.ts";
import { plans } from "./plans/postgres-schema.ts";
import { requirePlan } from "./plans/store.ts";
import { planView, waitingUndoOf } from "./plans/views.ts";
import { changes } from "./postgres-schema.ts";
import type { ChangeRow } from "./writing/change-log.ts";
import { whyNoUndo } from "./writing/undo.ts";

const AT_ONCE = 6;
const DAY_MS = 86_400_000;

/** Redacts again, because the rules for secrets may have improved since the row was written. */
async function changeView(c: Member, change: ChangeRow): Promise<Change> {
  const {
    tenant_id,
    service_url,
    connector_id,
    inverse,
    originals,
    content,
    undone_maybe_by,
    last_undo,
    ...row
  } = change;
  const can_undo = whyNoUndo(change) === undefined;
  return {
    ...row,
    timestamp: row.timestamp.toISOString(),
    url: hideInUrl(row.url),
    diff: hideInData(content.diff, row.url),
    can_undo,
    waiting_undo: can_undo ? await waitingUndoOf(c, last_undo) : null,
  };
}

export const changeDetail = async (c: Member, row: ChangeRow): Promise<ChangeDetail> => ({
  body: null,
  before: null,
  after: null,
  ...hideInData(row.content, row.url),
  ...(await changeView(c, row)),
});

function matching(db: TenantDatabase, query: ChangeQuery): SQL | undefined {
  const { service, status, requested_by, plan_id, since, until, q } = query;
  const holds = (column: PgColumn): SQL => sql`strpos(lower(${column}), lower(${storableText(q ?? "")})) > 0`;
  const titled = db.pg
    .select({ id: plans.id })
    .from(plans)
    .where(db.own(plans, holds(plans.title)));
  const withStatus =
    status === "undone"
      ? isNotNull(changes.undone_by)
      : status && and(eq(changes.status, status), isNull(changes.undone_by));
  // A plan that stopped at drift has no failed change, since that write was never sent.
  const failedPlans = db.pg
    .select({ id: plans.id })
    .from(plans)
    .where(db.own(plans, eq(plans.status, "failed")));
  return db.own(
    changes,
    status === "failed" && query.group ? or(withStatus, inArray(changes.plan_id, failedPlans)) : withStatus,
    service ? eq(changes.service, service) : undefined,
    requested_by ? eq(changes.requested_by, storableText(requested_by)) : undefined,
    plan_id ? eq(changes.plan_id, plan_id) : undefined,
    since ? gte(changes.timestamp, new Date(since)) : undefined,
    // A date with no time includes the whole day.
    until
      ? lt(changes.timestamp, new Date(Date.parse(until) + (until.includes("T") ? 0 : DAY_MS)))
      : undefined,
    q ? or(holds(changes.target), holds(changes.url), inArray(changes.plan_id, titled)) : undefined,
  );
}

export async function listChanges(c: Member, query: ChangeQuery): Promise<Page<Change>> {
  const { db } = c.workspace;
  const { group, cursor, limit } = query;
  const firstOfEachPlan = db.pg
    .selectDistinctOn([changes.plan_id], { id: changes.id })
    .from(changes)
    .where(and(matching(db, query), isNotNull(changes.plan_id)))
    .orderBy(changes.plan_id, changes.id);
  const rows = await db.pg
    .select()
    .from(changes)
    .where(
      and(
        matching(db, query),
        cursor ? lt(changes.id, cursor) : undefined,
        group && or(isNull(changes.plan_id), inArray(changes.id, firstOfEachPlan)),
      ),
    )
    .orderBy(desc(changes.id))
    .limit(limit + 1);
  const { items, next } = toPage(rows, limit, ({ id }) => id);
  const view = async (row: ChangeRow): Promise<Change> => ({
    ...(await changeView(c, row)),
    plan: group && row.plan_id ? await planView(c, await requirePlan(c.workspace, row.plan_id)) : undefined,
  });
  return { items: await pMap(items, view, { concurrency: AT_ONCE }), next };
}
