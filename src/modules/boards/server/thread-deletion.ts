import { eq, gte, sql } from "drizzle-orm";
import { tenantDatabase } from "../../../core/platform/database.ts";
import type { ThreadDeletion } from "../../../core/tenants/tenant-data.ts";
import { workspaceOf } from "../../../core/tenants/workspace.ts";
import { boards, links, revisions, threadBoards } from "./postgres-schema.ts";
import { boardIdOfThread, deleteBoard } from "./store.ts";

export const threadDeletion: ThreadDeletion = {
  /**
   * Opening the board panel creates an empty board with the thread's title. Only such an untouched board is deleted.
   */
  async forget(env, { id, owner, since }) {
    const workspace = workspaceOf(env, owner);
    const { db } = workspace;
    const boardId = await boardIdOfThread(workspace, id);
    if (!boardId) return;
    const isUntouched = db.own(
      boards,
      eq(boards.id, boardId),
      eq(boards.user_id, owner.userId),
      eq(boards.sharing, "private"),
      eq(boards.revision, 1),
      eq(boards.widgets, 0),
      gte(boards.updated_at, new Date(since)),
    );
    const [untouched, threads] = await Promise.all([
      db.pg.$count(boards, isUntouched),
      db.pg.$count(threadBoards, db.own(threadBoards, eq(threadBoards.board_id, boardId))),
    ]);
    if (untouched > 0 && threads === 1) return deleteBoard(workspace, boardId);
    await db.pg
      .delete(threadBoards)
      .where(db.own(threadBoards, eq(threadBoards.thread_id, id), eq(threadBoards.user_id, owner.userId)));
  },

  /** Earlier revisions count, since an undo brings them back. */
  async itemsInUse(env, tenantId) {
    const db = tenantDatabase(env, tenantId);
    const handlesIn = (table: typeof links | typeof revisions) =>
      db.pg
        .selectDistinct({
          id: sql<string>`lower((regexp_matches(${table.document}::text, '"result_id":"([^"]+)"', 'g'))[1])`,
        })
        .from(table)
        .where(db.own(table));
    return (await handlesIn(revisions).union(handlesIn(links))).map(({ id }) => id);
  },
};
