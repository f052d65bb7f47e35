// A fixture is a backup in which a dump stands in for PGlite's folder, which is megabytes even when empty.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { backUp, restore } from "../../src/local/backup.ts";
import { ROOT } from "../support/server.ts";

export const FIXTURES = join(import.meta.dirname, "fixtures");

const formatOf = (data) => readFileSync(join(data, "postgres", "PG_VERSION"), "utf8").trim();

/** Turns a stopped server's data folder into a fixture. The folder is used up. */
export async function packFixture(data, things, file) {
  const dump = join(data, "dump");
  mkdirSync(join(dump, "tables"), { recursive: true });
  const filter = (path) => !path.endsWith("_snapshot.json");
  cpSync(join(ROOT, "migrations", "postgres"), join(dump, "migrations"), { recursive: true, filter });

  const db = await PGlite.create(join(data, "postgres"));
  const tables = await db.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  for (const { tablename } of tables.rows) {
    const { blob } = await db.query(`COPY "${tablename}" TO '/dev/blob'`);
    if (blob?.size) writeFileSync(join(dump, "tables", tablename), await blob.bytes());
  }
  const { rows: sequences } = await db.query(
    "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = 'public' AND last_value IS NOT NULL",
  );
  await db.close();

  writeFileSync(join(dump, "contents.json"), JSON.stringify({ format: formatOf(data), sequences, things }));
  rmSync(join(data, "postgres"), { recursive: true });
  await backUp(data, file);
}

/** Rebuilds the data folder as its version left it, and gives what was stored in it. */
export async function unpackFixture(file, data) {
  await restore(file, data);
  const dump = join(data, "dump");
  const { format, sequences, things } = JSON.parse(readFileSync(join(dump, "contents.json"), "utf8"));

  const db = await PGlite.create(join(data, "postgres"));
  await migrate(drizzle(db), { migrationsFolder: join(dump, "migrations") });
  // Foreign keys are not checked, so the tables can be loaded in any order.
  await db.exec("SET session_replication_role = replica");
  for (const table of readdirSync(join(dump, "tables"))) {
    const blob = new Blob([readFileSync(join(dump, "tables", table))]);
    await db.query(`COPY "${table}" FROM '/dev/blob'`, [], { blob });
  }
  for (const { sequencename, last_value } of sequences)
    await db.query("SELECT setval($1, $2)", [sequencename, last_value]);
  await db.close();

  if (formatOf(data) !== format)
    throw new Error(`Users' folders are in Postgres ${format}'s format, which this PGlite cannot open.`);
  return things;
}
