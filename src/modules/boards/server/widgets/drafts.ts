// A user's own widgets: their files, and the private versions that checks make of them.

import { and, desc, eq, inArray, type SQL } from "drizzle-orm";
import { isEqual } from "es-toolkit";
import pRetry from "p-retry";
import type { z } from "zod";
import type { ChangeEvent, Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import type { CodeCaller } from "../../../code/server/index.ts";
import type {
  CustomWidget,
  CustomWidgetSummary,
  NewCustomWidget,
  WidgetFile,
  WidgetFiles,
} from "../../contract/custom-widgets.ts";
import { BOARD_LIMITS } from "../../contract/limits.ts";
import { type Checked, check } from "./check.ts";
import { buildOf } from "./library.ts";
import { builds, drafts, releases } from "./postgres-schema.ts";
import { scaffoldFiles } from "./scaffold.ts";

export type Draft = typeof drafts.$inferSelect;

const owned = ({ db, actor }: Workspace, condition?: SQL): SQL | undefined =>
  db.own(drafts, eq(drafts.user_id, actor.userId), condition);

/** `updated_at` also serves as the files' revision, so it must increase even within one millisecond. */
const timeAfter = ({ updated_at }: Draft): Date => new Date(Math.max(Date.now(), updated_at.getTime() + 1));

const changedMeanwhile = (): ApiError =>
  new ApiError("conflict", "The widget has changed since you read it. Read it again, then redo your edit.", {
    reason: "changed_meanwhile",
  });

export const widgetEvent = (widget_id: string, action: string, version?: number): ChangeEvent => ({
  type: "widget_changed",
  payload: { widget_id, action, version },
});

export async function openDraft(workspace: Workspace, id: string): Promise<Draft> {
  const [draft] = await workspace.db.pg
    .select()
    .from(drafts)
    .where(owned(workspace, eq(drafts.id, id)));
  if (!draft) throw new ApiError("not_found", `You have no widget "${id}".`);
  return draft;
}

export async function createDraft(
  workspace: Workspace,
  { name, description }: z.infer<typeof NewCustomWidget>,
): Promise<Draft> {
  const { db, actor } = workspace;
  if ((await db.pg.$count(drafts, owned(workspace))) >= BOARD_LIMITS.customWidgets)
    throw new ApiError(
      "conflict",
      `You may have ${BOARD_LIMITS.customWidgets} widgets at most. Delete one first.`,
      { reason: "limit_reached" },
    );
  const slug =
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 40) ?? "widget";
  const draft: Draft = {
    // The random suffix stops anyone from reusing the id of a published widget whose draft was deleted.
    id: `${slug}-${crypto.randomUUID().slice(-12)}`,
    tenant_id: db.tenantId,
    user_id: actor.userId,
    name,
    files: scaffoldFiles(name, description),
    problems: [],
    is_checked: false,
    updated_at: new Date(),
  };
  await workspace.commit(widgetEvent(draft.id, "created"), db.pg.insert(drafts).values(draft));
  return draft;
}

async function updateDraft(workspace: Workspace, draft: Draft, changes: Partial<Draft>): Promise<Draft> {
  const [updated] = await workspace.db.pg
    .update(drafts)
    .set(changes)
    .where(owned(workspace, and(eq(drafts.id, draft.id), eq(drafts.updated_at, draft.updated_at))))
    .returning();
  if (!updated) throw changedMeanwhile();
  return updated;
}

export async function writeFiles(
  workspace: Workspace,
  draft: Draft,
  files: WidgetFiles,
  seenAt?: string,
): Promise<Draft> {
  if (isEqual(files, draft.files)) return draft;
  if (seenAt && Date.parse(seenAt) !== draft.updated_at.getTime()) throw changedMeanwhile();
  return updateDraft(workspace, draft, {
    files,
    problems: [],
    is_checked: false,
    updated_at: timeAfter(draft),
  });
}

/** A model often writes both files in parallel, so a write that conflicts is retried. */
export const writeFile = (workspace: Workspace, id: string, file: WidgetFile, text: string): Promise<Draft> =>
  pRetry(
    async () => {
      const draft = await openDraft(workspace, id);
      return writeFiles(workspace, draft, { ...draft.files, [file]: text });
    },
    { retries: 2, minTimeout: 0, shouldRetry: ({ error }) => isApiError(error) && error.code === "conflict" },
  );

async function newestBuild({ db }: Workspace, id: string): Promise<typeof builds.$inferSelect | undefined> {
  const ofWidget = db.own(builds, eq(builds.widget_id, id));
  return (await db.pg.select().from(builds).where(ofWidget).orderBy(desc(builds.version)).limit(1))[0];
}

async function addBuild(
  workspace: Workspace,
  { id: widget_id, tenant_id, user_id }: Draft,
  { manifest, code }: NonNullable<Checked["made"]>,
): Promise<void> {
  const newest = await newestBuild(workspace, widget_id);
  if (newest?.code === code && isEqual(newest.manifest, manifest)) return;
  const version = (newest?.version ?? 0) + 1;
  if (version > BOARD_LIMITS.widgetVersions)
    throw new ApiError(
      "conflict",
      `A widget may have ${BOARD_LIMITS.widgetVersions} versions at most. Start a new one.`,
      { reason: "limit_reached" },
    );
  const words = `${widget_id} ${manifest.name} ${manifest.description}`.toLowerCase();
  const insert = workspace.db.pg
    .insert(builds)
    .values({ widget_id, version, tenant_id, user_id, manifest, code, words })
    .onConflictDoNothing();
  if (!(await workspace.commit(widgetEvent(widget_id, "built", version), insert))) throw changedMeanwhile();
}

/** Checks the files, and makes a version of them if they pass. */
export async function checkDraft(caller: CodeCaller, draft: Draft): Promise<Draft> {
  if (draft.is_checked) return draft;
  const { problems, made } = await check(caller, draft.files);
  if (made) await addBuild(caller, draft, made);
  return updateDraft(caller, draft, {
    problems,
    is_checked: !!made,
    name: made?.manifest.name ?? draft.name,
  });
}

async function summariesOf(
  { db }: Workspace,
  found: Pick<Draft, "id" | "name" | "updated_at">[],
): Promise<CustomWidgetSummary[]> {
  const { widget_id, version, listed_at, taken_down_at } = releases;
  const all = await db.pg
    .select({ widget_id, version, listed_at, taken_down_at })
    .from(releases)
    .where(
      db.own(
        releases,
        inArray(
          widget_id,
          found.map(({ id }) => id),
        ),
      ),
    )
    .orderBy(version);
  return found.map(({ id, name, updated_at }) => {
    const own = all.filter((release) => release.widget_id === id);
    let listing: CustomWidgetSummary["listing"] = own.length > 0 ? "unlisted" : "private";
    if (own.some((release) => release.listed_at)) listing = "listed";
    if (own.some((release) => release.taken_down_at)) listing = "taken_down";
    return {
      id,
      name,
      listing,
      published: own.map((release) => release.version),
      updated_at: updated_at.toISOString(),
    };
  });
}

export async function listDrafts(workspace: Workspace): Promise<CustomWidgetSummary[]> {
  const { id, name, updated_at } = drafts;
  const found = await workspace.db.pg
    .select({ id, name, updated_at })
    .from(drafts)
    .where(owned(workspace))
    .orderBy(desc(updated_at));
  return summariesOf(workspace, found);
}

export async function draftView(workspace: Workspace, draft: Draft): Promise<CustomWidget> {
  const { id, files, problems, is_checked } = draft;
  const [[summary], build] = await Promise.all([summariesOf(workspace, [draft]), newestBuild(workspace, id)]);
  return {
    ...(summary as CustomWidgetSummary),
    files,
    problems,
    is_checked,
    build: build ? buildOf(build, "own") : null,
  };
}

export async function deleteDraft(workspace: Workspace, { id }: Draft): Promise<void> {
  const { db } = workspace;
  await workspace.commit(
    widgetEvent(id, "deleted"),
    setListed(workspace, id, null),
    db.pg.delete(drafts).where(owned(workspace, eq(drafts.id, id))),
  );
}

export const setListed = ({ db }: Workspace, id: string, listed_at: Date | null) =>
  db.pg
    .update(releases)
    .set({ listed_at })
    .where(db.own(releases, eq(releases.widget_id, id)));
