import { createReadStream, existsSync, renameSync, rmSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { setFlagsFromString } from "node:v8";
import { createGunzip } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { drizzle as overPool } from "drizzle-orm/node-postgres";
import { migrate as migratePool } from "drizzle-orm/node-postgres/migrator";
import { drizzle as overPglite } from "drizzle-orm/pglite";
import { migrate as migratePglite } from "drizzle-orm/pglite/migrator";
import { unpackTar } from "modern-tar/fs";
import pg from "pg";
import { reasonOf, StartupError } from "./startup-error.ts";

export interface Statement {
  query: string;
  params: (string | null)[];
}

/** Rows as Postgres prints them. The Neon driver in the worker does the parsing. */
export interface RawResult {
  fields: { name: string; dataTypeID: number }[];
  rows: unknown[];
  rowCount: number;
}

export interface Postgres {
  /** Runs the statements in one transaction. */
  run(statements: Statement[]): Promise<RawResult[]>;
  close(): Promise<void>;
}

const asText = (value: string): string => value;

/** Made under another name first, so that a first start that is cut short leaves no broken database. */
async function createEmbedded(folder: string, empty: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await pipeline(createReadStream(empty), createGunzip(), unpackTar(draft));
  renameSync(draft, folder);
}

/** `empty` is an archive of a database with nothing in it. */
export async function openEmbedded(
  folder: string,
  empty: string,
  migrationsFolder: string,
): Promise<Postgres> {
  // Optimising all of Postgres costs V8 seconds of work and several hundred megabytes, and our queries are small.
  setFlagsFromString("--liftoff-only");
  if (!existsSync(folder)) await createEmbedded(folder, empty);
  const db = await PGlite.create(folder);
  await migratePglite(overPglite(db), { migrationsFolder });

  const types = await db.query<{ oid: number }>("SELECT oid FROM pg_type");
  const untouched = Object.fromEntries(types.rows.map(({ oid }) => [oid, asText]));
  const options = { rowMode: "array", parsers: untouched, serializers: untouched } as const;
  return {
    run: (statements) =>
      db.transaction(async (transaction) => {
        const results: RawResult[] = [];
        for (const { query, params } of statements) {
          const { fields, rows, affectedRows } = await transaction.query(query, params, options);
          results.push({ fields, rows, rowCount: affectedRows || rows.length });
        }
        return results;
      }),
    close: () => db.close(),
  };
}

async function runOnPool(pool: pg.Pool, statements: Statement[]): Promise<RawResult[]> {
  const client = await pool.connect();
  const send = ({ query, params }: Statement) =>
    client.query({ text: query, values: params, rowMode: "array", types: { getTypeParser: () => asText } });
  const isBatch = statements.length > 1;
  try {
    const results: RawResult[] = [];
    if (isBatch) await client.query("BEGIN");
    for (const statement of statements) {
      const { fields, rows, rowCount } = await send(statement);
      results.push({ fields, rows, rowCount: rowCount ?? 0 });
    }
    if (isBatch) await client.query("COMMIT");
    client.release();
    return results;
  } catch (error) {
    // Closing the connection also rolls its transaction back.
    client.release(true);
    throw error;
  }
}

export async function openServer(url: string, migrationsFolder: string): Promise<Postgres> {
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new StartupError("SIGNALBOX_DATABASE_URL must start with postgres://");
  // The driver would fill the gaps in the URL from these.
  for (const name of Object.keys(process.env)) if (name.startsWith("PG")) delete process.env[name];

  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: 5000 });
  // A connection that the server closes emits "error", which would end the process if nothing listened. Its query
  // still fails.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  try {
    await pool.query("SELECT 1");
    await migratePool(overPool(pool), { migrationsFolder });
  } catch (error) {
    await pool.end();
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new StartupError(`The database in SIGNALBOX_DATABASE_URL cannot be used: ${reasonOf(cause)}`);
  }
  return { run: (statements) => runOnPool(pool, statements), close: () => pool.end() };
}
