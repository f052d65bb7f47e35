import { desc, eq } from "drizzle-orm";
import { pick } from "es-toolkit";
import { tenantDatabase } from "../../../core/platform/database.ts";
import type { Env } from "../../../core/platform/env.ts";
import { newId } from "../../../core/platform/ids.ts";
import { digest } from "../../../core/platform/secrets.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { newToken, tenantIdOf } from "../../../core/tenants/tokens.ts";
import { workspaceOf } from "../../../core/tenants/workspace.ts";
import { ApiError, invalidField, isApiError, notFound } from "../../../shared/errors.ts";
import { hasRole } from "../../../shared/tenants.ts";
import type { BoardDocument, BoardLink, LinkRequest } from "../contract/boards.ts";
import { filtersFor } from "./board-data.ts";
import { changedParts } from "./changes.ts";
import { sourcesFor } from "./data.ts";
import { uncheckedMessage } from "./filters.ts";
import { links, revisions } from "./postgres-schema.ts";
import { columnsToShare, type Link, linkedDocument, rangeOf } from "./public-view.ts";
import { openBoard } from "./store.ts";
import { currentLink } from "./upgrade.ts";

// A link shows one revision of a board to anyone who has it, and runs that revision's queries and no others.

const viewOf = (link: Link, now: BoardDocument): BoardLink => ({
  id: link.id,
  revision: link.revision,
  is_behind: changedParts(linkedDocument(link, now), now).length > 0,
  columns: link.columns,
  time_range: rangeOf(link),
  filters: link.filters,
  created_at: link.created_at.toISOString(),
});

/**
 * Opens a link. It acts as its creator, so it stops working if they are no longer at least a member, or the tenant is
 * suspended.
 */
export async function openLink(
  env: Env,
  token: string,
): Promise<{ link: Link; workspace: Workspace; document: BoardDocument }> {
  const tenantId = tenantIdOf("board", token);
  const db = tenantId ? tenantDatabase(env, tenantId) : undefined;
  const [found] = db
    ? await db.pg
        .select({ link: links, now: revisions.document })
        .from(links)
        .innerJoin(revisions, db.own(revisions, eq(revisions.board_id, links.board_id)))
        .where(db.own(links, eq(links.hash, digest(token))))
        .orderBy(desc(revisions.revision))
        .limit(1)
    : [];
  const workspace =
    found && workspaceOf(env, { tenantId: found.link.tenant_id, userId: found.link.user_id, role: "member" });
  const permissions = await workspace
    ?.permissions()
    .catch((error: unknown) => (isApiError(error) ? undefined : Promise.reject(error)));
  if (!found || !workspace || !permissions?.role || !hasRole(permissions.role, "member"))
    throw new ApiError("not_found", "This link has been revoked, or never existed.");
  const link = currentLink(found.link);
  return { link, workspace, document: linkedDocument(link, found.now) };
}

/** The fields that a link copies from the board's current revision. */
async function snapshot(
  env: Env,
  workspace: Workspace,
  boardId: string,
  request: LinkRequest,
  earlier?: Link,
): Promise<
  Pick<Link, "revision" | "document" | "columns" | "removed" | "outdated" | "time_range" | "filters">
> {
  const { revision, document } = (await openBoard(workspace, boardId, "own")).head;
  if ((request.revision ?? revision) !== revision)
    throw new ApiError("conflict", "The board has changed. Look at it again before you share it.", {
      reason: "changed_meanwhile",
    });
  const time_range = request.time_range ?? earlier?.time_range ?? undefined;
  // Dropping a value whose filter was renamed or removed would widen the link, so that is refused too.
  const filters = request.filters ?? earlier?.filters ?? {};
  const ids = document.filters.map(({ id }) => id);
  const unknown = Object.keys(filters).find(
    (id) => !ids.includes(id) && (request.filters || filters[id] !== null),
  );
  if (unknown)
    throw invalidField(
      `filters.${unknown}`,
      "the board has no such filter. Give others, or make a new link.",
    );
  const viewing = { env, workspace, boardId, board: document };
  const { values, unchecked } = await filtersFor(viewing, { filters, time_range });
  if (unchecked[0]) throw new ApiError("invalid_request", uncheckedMessage(unchecked[0]));
  const sources = sourcesFor(workspace, values, true, time_range ?? document.meta.time_range);
  return {
    revision,
    document,
    time_range: time_range ?? null,
    filters: pick(values, Object.keys(filters)),
    columns: await columnsToShare(sources, document, request.columns),
    removed: [],
    outdated: false,
  };
}

export async function createLink(
  env: Env,
  workspace: Workspace,
  board_id: string,
  request: LinkRequest,
): Promise<{ link: BoardLink; token: string }> {
  const { db } = workspace;
  const shared = await snapshot(env, workspace, board_id, request);
  const token = newToken("board", db.tenantId);
  const link = {
    tenant_id: db.tenantId,
    id: newId(),
    hash: digest(token),
    board_id,
    ...shared,
    user_id: workspace.actor.userId,
    created_at: new Date(),
  };
  await workspace.commit(
    {
      type: "board_changed",
      payload: {
        board_id,
        action: "linked",
        link_id: link.id,
        revision: link.revision,
        columns: link.columns,
        time_range: rangeOf(link),
        filters: link.filters,
      },
    },
    db.pg.insert(links).values(link),
  );
  return { link: viewOf(link, link.document), token };
}

export async function listLinks(workspace: Workspace, boardId: string): Promise<BoardLink[]> {
  const { db } = workspace;
  const { row, head } = await openBoard(workspace, boardId, "own");
  const rows = await db.pg
    .select()
    .from(links)
    .where(db.own(links, eq(links.board_id, row.id)))
    .orderBy(desc(links.id));
  return rows.map((link) => viewOf(currentLink(link), head.document));
}

export async function updateLink(
  env: Env,
  workspace: Workspace,
  board_id: string,
  link_id: string,
  request: LinkRequest,
): Promise<BoardLink> {
  const { db } = workspace;
  const which = db.own(links, eq(links.board_id, board_id), eq(links.id, link_id));
  const [earlier] = await db.pg.select().from(links).where(which);
  const shared = await snapshot(env, workspace, board_id, request, earlier);
  const view = earlier && viewOf({ ...earlier, ...shared }, shared.document);
  const shown = view && pick(view, ["revision", "columns", "time_range", "filters"]);
  const isUpdated = await workspace.commit(
    { type: "board_changed", payload: { board_id, action: "relinked", link_id, ...shown } },
    db.pg.update(links).set(shared).where(which),
  );
  if (!view || !isUpdated) throw notFound(`Link ${link_id}`);
  return view;
}

export async function revokeLink(workspace: Workspace, board_id: string, link_id: string): Promise<void> {
  const { db } = workspace;
  // An admin can revoke any link that the audit log shows, even to a private board.
  if (!hasRole(workspace.actor.role, "admin")) await openBoard(workspace, board_id, "own");
  const isGone = await workspace.commit(
    { type: "board_changed", payload: { board_id, action: "unlinked", link_id } },
    db.pg.delete(links).where(db.own(links, eq(links.board_id, board_id), eq(links.id, link_id))),
  );
  if (!isGone) throw notFound(`Link ${link_id}`);
}
