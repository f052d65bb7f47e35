import { expect, test } from "vitest";
import { stacksOf } from "../../src/modules/boards/server/history.ts";
import { firstSchema } from "./first-schema.ts";

const ID = "00000000-0000-7000-8000-000000000001";

test("undo goes on from where it was in a board of format 1, for each of its editors", async () => {
  const { db, migrate } = await firstSchema();
  await db.query(
    `INSERT INTO boards (tenant_id, id, user_id, sharing, revision, title, widgets, updated_at)
    VALUES ($1, $1, 'ann', 'edit', 8, 'T', 0, now())`,
    [ID],
  );
  // Four changes, then Ann undoes Bob's and her own, and then she makes one more.
  const history = {
    ann: [
      [1, null],
      [2, 1],
      [4, 3],
      [6, 3],
      [7, 2],
      [8, 7],
    ],
    bob: [
      [3, 2],
      [5, 4],
    ],
  };
  const document = { version: 1, meta: { title: "T" }, filters: [], nodes: [], edges: [] };
  for (const [user, revisions] of Object.entries(history))
    for (const [revision, undo_to] of revisions)
      await db.query(
        `INSERT INTO board_revisions (tenant_id, board_id, revision, yaml, document, changed, undo_to, user_id, created_at)
        VALUES ($1, $1, $2, '', $3, '[]', $4, $5, now())`,
        [ID, revision, JSON.stringify(document), undo_to, user],
      );
  await migrate();
  const { rows } = await db.query("SELECT * FROM board_revisions ORDER BY revision DESC");
  expect(stacksOf(rows, "ann")).toEqual({ undo: [8, 2], redo: [] });
  expect(stacksOf(rows, "bob")).toEqual({ undo: [3], redo: [] });
});
