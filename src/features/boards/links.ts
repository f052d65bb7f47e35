import { desc, eq } from "drizzle-orm";
import { z } from "zod";
import { refreshSecondsOf } from "../../api/board-refresh.ts";
import { BoardData, BoardLink, DataRequest, LinkedBoard } from "../../api/boards.ts";
import { Id, onePage, pageOf } from "../../api/common.ts";
import { ApiError, isApiError, notFound } from "../../api/errors.ts";
import { Token } from "../../api/sign-in.ts";
import { hasRole } from "../../api/tenants.ts";
import { type OpenContext, publicUrl, type Route, route } from "../../http/route.ts";
import { tenantDatabase } from "../../platform/database.ts";
import { newId } from "../../platform/ids.ts";
import { digest } from "../../platform/secrets.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { newToken, tenantIdOf } from "../../tenants/tokens.ts";
import { workspaceOf } from "../../tenants/workspace.ts";
import { boardData } from "./data.ts";
import type { CustomWidgets } from "./kinds.ts";
import { links } from "./postgres-schema.ts";
import { BoardParams } from "./routes.ts";
import { openBoard } from "./store.ts";

// A link shows one revision of a board to anyone who has it, and runs that revision's queries and no others.

type Link = typeof links.$inferSelect;

const viewOf = ({ id, revision, created_at }: Link): BoardLink => ({
  id,
  revision,
  created_at: created_at.toISOString(),
});

/** A link works for as long as its maker is in the team and the team is open. */
async function follow({ env }: OpenContext, token: string): Promise<{ link: Link; workspace: Workspace }> {
  const tenantId = tenantIdOf("board", token);
  const db = tenantId ? tenantDatabase(env, tenantId) : undefined;
  const [link] = db
    ? await db.pg
        .select()
        .from(links)
        .where(db.own(links, eq(links.hash, digest(token))))
    : [];
  const workspace =
    link && workspaceOf(env, { tenantId: link.tenant_id, userId: link.user_id, role: "viewer" });
  const standing = await workspace
    ?.standing()
    .catch((error: unknown) => (isApiError(error) ? undefined : Promise.reject(error)));
  if (!link || !workspace || !standing?.role)
    throw new ApiError("not_found", "This link has been revoked, or never existed.");
  return { link, workspace };
}

const path = "/boards/{board_id}/links";
const managed = { path, params: BoardParams, access: "member" } as const;
const open = { method: "post", access: "public" } as const;

export function linkRoutes(custom: CustomWidgets): Route[] {
  return [
    route(
      {
        ...managed,
        method: "post",
        summary: "Make a read-only link to a board as it is now",
        body: z.object({
          revision: z.number().optional().describe("Refuses if the board has moved on from this"),
        }),
        reply: BoardLink,
      },
      async (c) => {
        const { db } = c.workspace;
        const { board_id, revision, document } = (await openBoard(c.workspace, c.params.board_id, "own"))
          .head;
        if ((c.body.revision ?? revision) !== revision)
          throw new ApiError("conflict", "The board has changed. Look at it again before you share it.");
        const token = newToken("board", db.tenantId);
        const link = {
          tenant_id: db.tenantId,
          id: newId(),
          hash: digest(token),
          board_id,
          revision,
          document,
          user_id: c.actor.userId,
          created_at: new Date(),
        };
        await c.workspace.commit(
          { type: "board_changed", payload: { board_id, action: "linked", link_id: link.id, revision } },
          db.pg.insert(links).values(link),
        );
        return { ...viewOf(link), url: publicUrl(c, `/app/shared#${token}`) };
      },
    ),
    route(
      { ...managed, method: "get", summary: "List a board's links", reply: pageOf(BoardLink) },
      async ({ workspace, params }) => {
        const { db } = workspace;
        const { row } = await openBoard(workspace, params.board_id, "own");
        return onePage(
          (
            await db.pg
              .select()
              .from(links)
              .where(db.own(links, eq(links.board_id, row.id)))
              .orderBy(desc(links.id))
          ).map(viewOf),
        );
      },
    ),
    route(
      {
        ...managed,
        method: "delete",
        path: `${path}/{link_id}`,
        summary: "Revoke a link",
        params: BoardParams.extend({ link_id: Id }),
      },
      async (c) => {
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
    ),
    route(
      {
        ...open,
        path: "/shared/board",
        summary: "Open a board by its link",
        body: Token,
        reply: LinkedBoard,
      },
      async (c) => {
        const { document } = (await follow(c, c.body.token)).link;
        const live = document.nodes
          .map((widget) => [widget.id, refreshSecondsOf(document, widget)])
          .filter(([, seconds]) => seconds);
        return {
          board: { ...document, nodes: document.nodes.map(({ data, ...widget }) => widget) },
          refresh: Object.fromEntries(live),
        };
      },
    ),
    route(
      {
        ...open,
        path: "/shared/board/data",
        summary: "Fetch the data of a board by its link",
        body: DataRequest.extend(Token.shape),
        reply: BoardData,
      },
      async (c) => {
        const { link, workspace } = await follow(c, c.body.token);
        const data = await boardData({ ...workspace, custom }, link.document, c.body);
        // An error would name the team's tables and services.
        return {
          ...data,
          sources: data.sources.map((source) =>
            "error" in source ? { error: "This widget's data is not available just now." } : source,
          ),
        };
      },
    ),
  ];
}
