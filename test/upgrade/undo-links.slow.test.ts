import { expect, test } from "vitest";
import { firstSchema } from "./first-schema.ts";

const idOf = (number) => (number ? `00000000-0000-7000-8000-00000000000${number}` : null);

test("changes of format 1 are linked to their undos, and one whose undo was undone stands again", async () => {
  const { db, migrate } = await firstSchema();
  const undoneBy = { 1: 2, 2: null, 3: 4, 4: 5, 5: null };
  for (const [number, by] of Object.entries(undoneBy)) {
    await db.query(
      `INSERT INTO changes (tenant_id, id, undone_by, timestamp, service, service_url, method, url, status,
        requested_by, approved_by, read_back, content)
      VALUES ($1, $2, $3, now(), 's', 'u', 'PATCH', 'u', 'applied', 'a', 'a', true, '{"diff":[]}')`,
      [idOf(9), idOf(number), idOf(by)],
    );
  }
  await migrate();
  const links = (undoes, undone_by) => ({ undoes: idOf(undoes), undone_by: idOf(undone_by) });
  expect((await db.query("SELECT undoes, undone_by FROM changes ORDER BY id")).rows).toEqual([
    links(null, 2),
    links(1, null),
    links(null, null),
    links(3, 5),
    links(4, null),
  ]);
});
