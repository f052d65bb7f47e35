import type { Database } from "@sqlite.org/sqlite-wasm";
import { quoteName } from "../../api/data.ts";
import type { NewImage, TableChange } from "../../api/sandbox.ts";
import { readAll, type Sqlite, sqlite } from "./engine.ts";
import { makeRoom } from "./images.ts";

/** Room for the image, the copy that VACUUM builds and the export. */
const COPIES_IN_MEMORY = 3;

/** Makes a schema's next image from its current one, if it has one. */
export async function rewrite(
  image: ReadableStream<Uint8Array> | undefined,
  changes: TableChange[],
): Promise<NewImage> {
  const engine = await sqlite();
  const before = image && (await readAll(image));
  makeRoom(engine, (before?.length ?? 0) * COPIES_IN_MEMORY);
  const db = new engine.oo1.DB(":memory:");
  try {
    if (before) load(engine, db, before);
    db.transaction(() => {
      for (const change of changes) apply(db, change);
    });
    // Without this, the rows of a dropped table would stay in the image's free pages.
    if (before) db.exec("VACUUM");
    const after = engine.capi.sqlite3_js_db_export(db);
    return { size: after.length, bytes: new Blob([after]).stream() };
  } finally {
    db.close();
  }
}

function load({ capi, wasm }: Sqlite, db: Database, bytes: Uint8Array): void {
  const flags = capi.SQLITE_DESERIALIZE_FREEONCLOSE | capi.SQLITE_DESERIALIZE_RESIZEABLE;
  db.checkRc(
    capi.sqlite3_deserialize(db, "main", wasm.allocFromTypedArray(bytes), bytes.length, bytes.length, flags),
  );
}

function apply(db: Database, change: TableChange): void {
  const table = quoteName(change.table);
  db.exec(`DROP TABLE IF EXISTS ${table}`);
  if (change.action === "drop") return;

  const { columns, rows } = change;
  db.exec(
    `CREATE TABLE ${table} (${columns.map(({ name, type }) => `${quoteName(name)} ${type}`).join(", ")})`,
  );
  const insert = db.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => "?").join(", ")})`);
  try {
    for (const row of rows) insert.bind(row).stepReset();
  } finally {
    insert.finalize();
  }
}
