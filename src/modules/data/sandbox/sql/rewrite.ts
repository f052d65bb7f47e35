import { sumBy } from "es-toolkit";
import { readAll } from "../../../../core/sandbox/bytes.ts";
import { editImage, roomFor, writeTable } from "../../../../core/sandbox/sqlite/edit.ts";
import { sqlite } from "../../../../core/sandbox/sqlite/engine.ts";
import type { NewImage } from "../../../../shared/tables.ts";
import { quoteName } from "../../../../shared/tables.ts";
import type { TableChange } from "../../contract/jobs.ts";

/** Makes a schema's next image from its current one, if it has one. */
export async function rewrite(
  image: ReadableStream<Uint8Array> | undefined,
  changes: TableChange[],
): Promise<NewImage> {
  const engine = await sqlite();
  const before = image && (await readAll(image));
  const room = sumBy(changes, (change) =>
    change.action === "drop"
      ? 0
      : roomFor(JSON.stringify(change.rows).length, change.rows.length, change.columns),
  );
  return editImage(engine, before, room, (db) => {
    for (const change of changes) {
      if (change.action === "drop") db.exec(`DROP TABLE IF EXISTS ${quoteName(change.table)}`);
      else writeTable(engine, db, change);
    }
  });
}
