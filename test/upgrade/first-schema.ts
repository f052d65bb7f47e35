import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { onTestFinished } from "vitest";

const FOLDER = join(import.meta.dirname, "../../migrations/postgres");

/** An empty database as format 1 had it. `migrate` brings it up to date. */
export async function firstSchema() {
  const db = new PGlite();
  onTestFinished(() => db.close());
  const [first, ...later] = readdirSync(FOLDER)
    .filter((name) => name.endsWith(".sql"))
    .sort()
    .map((name) => readFileSync(join(FOLDER, name), "utf8"));
  await db.exec(first);
  async function migrate() {
    for (const migration of later) await db.exec(migration);
  }
  return { db, migrate };
}
