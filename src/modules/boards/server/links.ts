import { desc, eq } from "drizzle-orm";
import { implement, type OpenContext, publicUrl } from "../../../core/http/route.ts";
import { tenantDatabase } from "../../../core/platform/database.ts";
import { newId } from "../../../core/platform/ids.ts";
import { digest } from "../../../core/platform/secrets.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { newToken, tenantIdOf } from "../../../core/tenants/tokens.ts";
import { workspaceOf } from "../../../core/tenants/workspace.ts";
import { onePage } from "../../../shared/common.ts";
import { ApiError, isApiError, notFound } from "../../../shared/errors.ts";
import { hasRole } from "../../../shared/tenants.ts";
import { refreshSecondsOf } from "../contract/board-refresh.ts";
import type { BoardDocument, BoardLink, LinkRequest } from "../contract/boards.ts";
import { LINK_ROUTES } from "../contract/link-routes.ts";
import { changedParts } from "./changes.ts";
import { links, revisions } from "./postgres-schema.ts";
import { columnsToShare, type Link, linkedData, linkedDocument } from "./public-view.ts";
import { openBoard } from "./store.ts";

// A link shows one revision of a board to anyone who has it, and runs that revision's queries and no others.

const viewOf = (link: Link, now: BoardDocument): BoardLink => ({
  id: link.id,
  revision: link.revision,
  is_behind: changedParts(linkedDocument(link, now), now).length > 0,
  columns: link.columns,
  created_at: link.created_at.toISOString(),
});

/**
 * Opens a link. It acts as its creator, so it stops working if they are no longer at least a member, or the tenant is
 * suspended.
 */
async function follow(
  { env }: OpenContext,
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
  return { link: found.link, workspace, document: linkedDocument(found.link, found.now) };
}

/** The fields that a link copies from the board's current revision. */
async function snapshot(
  workspace: Workspace,
  boardId: string,
  request: LinkRequest,
): Promise<Pick<Link, "revision" | "document" | "columns" | "removed">> {
  const { revision, document } = (await openBoard(workspace, boardId, "own")).head;
  if ((request.revision ?? revision) !== revision)
    throw new ApiError("conflict", "The board has changed. Look at it again before you share it.", {
      reason: "changed_meanwhile",
    });
  return {
    revision,
    document,
    columns: await columnsToShare(workspace, document, request.columns),
    removed: [],
  };
}

export const linkRoutes = implement(LINK_ROUTES, {
  createBoardLink: async (c) => {
    const { db } = c.workspace;
    const { board_id } = c.params;
    const shared = await snapshot(c.workspace, board_id, c.body);
    const token = newToken("board", db.tenantId);
    const link = {
      tenant_id: db.tenantId,
      id: newId(),
      hash: digest(token),
      board_id,
      ...shared,
      user_id: c.actor.userId,
      created_at: new Date(),
    };
    await c.workspace.commit(
      {
        type: "board_changed",
        payload: {
          board_id,
          action: "linked",
          link_id: link.id,
          revision: link.revision,
          columns: link.columns,
        },
      },
      db.pg.insert(links).values(link),
    );
    return { ...viewOf(link, link.document), url: publicUrl(c, `/app/shared#${token}`) };
  },

  listBoardLinks: async ({ workspace, params }) => {
    const { db } = workspace;
    const { row, head } = await openBoard(workspace, params.board_id, "own");
    return onePage(
      (
        await db.pg
          .select()
          .from(links)
          .where(db.own(links, eq(links.board_id, row.id)))
          .orderBy(desc(links.id))
      ).map((link) => viewOf(link, head.document)),
    );
  },

  updateBoardLink: async (c) => {
    const { db } = c.workspace;
    const { board_id, link_id } = c.params;
    const shared = await snapshot(c.workspace, board_id, c.body);
    const which = db.own(links, eq(links.board_id, board_id), eq(links.id, link_id));
    const { revision, columns } = shared;
    await c.workspace.commit(
      { type: "board_changed", payload: { board_id, action: "relinked", link_id, revision, columns } },
      db.pg.update(links).set(shared).where(which),
    );
    const [link] = await db.pg.select().from(links).where(which);
    if (!link) throw notFound(`Link ${link_id}`);
    return viewOf(link, link.document);
  },

  revokeBoardLink: async (c) => {
    const { db } = c.workspace;
    const { board_id, link_id } = c.params;
    // An admin can revoke any link that the audit log shows, even to a private board.
    if (!hasRole(c.actor.role, "admin")) await openBoard(c.workspace, board_id, "own");
    const isGone = await c.workspace.commit(
      { type: "board_changed", payload: { board_id, action: "unlinked", link_id } },
      db.pg.delete(links).where(db.own(links, eq(links.board_id, board_id), eq(links.id, link_id))),
    );
    if (!isGone) throw notFound(`Link ${link_id}`);
  },

  getSharedBoard: async (c) => {
    const { document } = await follow(c, c.body.token);
    const live = document.nodes
      .map((widget) => [widget.id, refreshSecondsOf(document, widget)])
      .filter(([, seconds]) => seconds);
    return {
      board: { ...document, nodes: document.nodes.map(({ data, ...widget }) => widget) },
      refresh: Object.fromEntries(live),
    };
  },

  getSharedBoardData: async (c) => {
    const { link, workspace, document } = await follow(c, c.body.token);
    return linkedData(workspace, link, document, c.body);
  },
});
