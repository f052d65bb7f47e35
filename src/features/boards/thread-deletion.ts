import { eq, sql } from "drizzle-orm";
import { tenantDatabase } from "../../platform/database.ts";
import type { Feature } from "../feature.ts";
import { links, revisions, threadBoards } from "./postgres-schema.ts";

export const threadDeletion: Feature["threadDeletion"] = {
  /** The board itself stays. */
  async forget(env, { id, owner }) {
    const db = tenantDatabase(env, owner.tenantId);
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
