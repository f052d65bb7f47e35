import { and, eq, inArray } from "drizzle-orm";
import { database } from "../../../../core/platform/database.ts";
import type { Env } from "../../../../core/platform/env.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { commitWithEvents } from "../../../../core/tenants/commit.ts";
import { ignoreMissingTenant, tenantStub } from "../../../../core/tenants/object.ts";
import { auditRecord } from "../../../../core/tenants/records.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { BOARD_LIMITS } from "../../contract/limits.ts";
import { openDraft, setListed, widgetEvent } from "./drafts.ts";
import { takenDownIds } from "./library.ts";
import { builds, releases } from "./postgres-schema.ts";

/** The version, if the actor may publish it. */
export async function publishable(
  workspace: Workspace,
  id: string,
  version: number,
): Promise<typeof builds.$inferSelect> {
  const { db } = workspace;
  await openDraft(workspace, id);
  const [[build], takenDown, published] = await Promise.all([
    db.pg
      .select()
      .from(builds)
      .where(db.own(builds, eq(builds.widget_id, id), eq(builds.version, version))),
    db.pg.$count(releases, and(eq(releases.widget_id, id), inArray(releases.widget_id, takenDownIds))),
    db.pg.$count(releases, db.own(releases)),
  ]);
  if (!build)
    throw new ApiError("not_found", `The widget has no version ${version}. A passed check makes one.`);
  if (takenDown > 0)
    throw new ApiError("forbidden", "The operator took this widget down, so it cannot be published.");
  if (published >= BOARD_LIMITS.publishedVersions)
    throw new ApiError(
      "conflict",
      `A team may publish ${BOARD_LIMITS.publishedVersions} versions of widgets at most.`,
      { reason: "limit_reached" },
    );
  return build;
}

export async function publish(workspace: Workspace, id: string, version: number): Promise<void> {
  const { pg } = workspace.db;
  const { user_id, ...build } = await publishable(workspace, id, version);
  await workspace.commit(
    widgetEvent(id, "published", version),
    pg.insert(releases).values(build).onConflictDoNothing(),
    setListed(workspace, id, new Date()),
  );
}

export async function unlist(workspace: Workspace, id: string): Promise<void> {
  await openDraft(workspace, id);
  await workspace.commit(widgetEvent(id, "unlisted"), setListed(workspace, id, null));
}

/** Permanently stops every version of a widget from being drawn on any board. */
export async function takeDown(env: Env, id: string): Promise<void> {
  const pg = database(env);
  const ofWidget = eq(releases.widget_id, id);
  const [release] = await pg.select({ tenantId: releases.tenant_id }).from(releases).where(ofWidget).limit(1);
  if (!release) throw new ApiError("not_found", `No widget "${id}" has been published.`);
  const { type, payload } = widgetEvent(id, "taken_down");
  // The tenant may have been deleted, and then there is no audit log to write to.
  const hasLog = await tenantStub(env, release.tenantId).readProfile().catch(ignoreMissingTenant);
  await commitWithEvents(env, hasLog ? [{ ...release, record: auditRecord({}, type, payload) }] : [], [
    pg.update(releases).set({ taken_down_at: new Date() }).where(ofWidget),
  ]);
}
