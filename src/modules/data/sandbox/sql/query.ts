import type { Database, PreparedStatement, SqlValue } from "@sqlite.org/sqlite-wasm";
import { once } from "es-toolkit";
import { readAll } from "../../../../core/sandbox/bytes.ts";
import type { SchemaRules } from "../../../../core/sandbox/module.ts";
import { type Sqlite, sqlite } from "../../../../core/sandbox/sqlite/engine.ts";
import { cachedImage, cacheImage, type LoadedImage } from "../../../../core/sandbox/sqlite/images.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../../shared/limits.ts";
import { type Cell, quoteName, quoteTable, type RowLines } from "../../../../shared/tables.ts";
import { byteLength } from "../../../../shared/text.ts";
import type { QueryInput, QueryOptions, QueryOutcome, SchemaImage } from "../../contract/jobs.ts";
import { DATA_LIMITS } from "../../contract/limits.ts";
import { withoutSecrets } from "../tables/without-secrets.ts";
import {
  describeInput,
  type InputTable,
  notesOn,
  readInputs,
  withInputNames,
  writeInputs,
} from "./inputs.ts";
import type { Attached } from "./strict/columns.ts";
import { MisleadingQuery, withFunctions, withSecondTry } from "./strict/functions.ts";
import { strictSql } from "./strict/index.ts";

const STEPS_PER_CHECK = 10_000;

const READ_ONLY = "SQL is read-only here: only SELECT, WITH and VALUES are allowed.";

type Failure = QueryOutcome & { status: "failed" };

const failed = (kind: Failure["kind"], message: string): Failure => ({ status: "failed", kind, message });

/** What each column has been found to hold, kept for as long as its image is loaded. */
const knownKinds = new WeakMap<LoadedImage, Attached["kinds"]>();

function kindsIn(image: LoadedImage): Attached["kinds"] {
  const kinds = knownKinds.get(image) ?? new Map();
  knownKinds.set(image, kinds);
  return kinds;
}

interface Query {
  sql: string;
  images: SchemaImage[];
  options: QueryOptions | undefined;
  inputs: QueryInput[];
}

export async function query({ inputs, ...request }: Query, rules: SchemaRules[]): Promise<QueryOutcome> {
  try {
    const tables = await readInputs(inputs);
    const outcome = await queryWith(request, tables, rules);
    if (outcome.status === "rows") {
      const hasFile = inputs.some(({ input }) => input.kind === "file");
      const lines = hasFile ? withoutSecrets(outcome.columns, outcome.lines) : outcome.lines;
      return { ...outcome, lines, notes: notesOn(tables) };
    }
    return outcome.status === "failed" ? { ...outcome, inputs: tables.map(describeInput) } : outcome;
  } catch (error) {
    if (!isApiError(error)) throw error;
    return failed("input", error.message);
  }
}

async function queryWith(
  { sql, images, options }: Omit<Query, "inputs">,
  inputs: InputTable[],
  rules: SchemaRules[],
): Promise<QueryOutcome> {
  const engine = await sqlite();
  const sent = await Promise.all(
    images.map(async ({ key, bytes }) => ({ key, bytes: bytes && (await readAll(bytes)) })),
  );

  // Nothing below is asynchronous, so no other query can evict an image while this one reads it.
  const keys = images.map(({ key }) => key);
  const db = new engine.oo1.DB(":memory:");
  const guard: Guard = {};
  try {
    for (const { key, bytes } of sent) if (bytes) cacheImage(engine, key, bytes, keys);
    const missing = keys.filter((key) => !cachedImage(key));
    if (missing.length > 0) return { status: "needs_images", keys: missing };
    // Before any image is attached: those are shared, and a write by a bare name could reach one.
    const main = inputs.length > 0 ? [writeInputs(engine, db, inputs, keys)] : [];
    const schemas = images.map(({ schema, key }): Attached => {
      const image = cachedImage(key) as LoadedImage;
      const filtered = options?.withoutSample?.filter((name) => name.startsWith(`${schema}.`)) ?? [];
      if (filtered.length > 0) attachWithoutSample(engine, db, schema, image, filtered);
      else attach(engine, db, schema, image);
      const hostnameColumns = rules.find((each) => each.schema === schema)?.hostnameColumns;
      return { schema, hostnameColumns, kinds: filtered.length > 0 ? new Map() : kindsIn(image) };
    });
    const attached = [...main, ...schemas];
    confine(engine, db, guard);
    const strict = (text: string, isSecondTry: boolean): string | undefined => {
      guard.isBypassed = true;
      const rewritten = strictSql(engine, db, attached, text, options?.params ?? {}, isSecondTry);
      guard.isBypassed = false;
      return rewritten;
    };
    return withFunctions(engine, db, () => run(engine, db, withInputNames(db, sql, inputs), strict, options));
  } catch (error) {
    if (error instanceof MisleadingQuery) return failed("invalid", error.message);
    return guard.refusal ?? explain(engine, error);
  } finally {
    db.close();
  }
}

/** Not marked read-only, since a query may declare collations. Nothing is ever committed to it. */
function attach({ capi }: Sqlite, db: Database, schema: string, { pointer, size }: LoadedImage): void {
  db.exec(`ATTACH ':memory:' AS ${quoteName(schema)}`);
  db.checkRc(capi.sqlite3_deserialize(db, schema, pointer, size, size, 0));
}

/** Attaches a copy, since the image is shared and a view cannot take the name of a table in a schema. */
function attachWithoutSample(
  { capi, wasm }: Sqlite,
  db: Database,
  schema: string,
  { pointer, size }: LoadedImage,
  tables: string[],
): void {
  db.exec(`ATTACH ':memory:' AS ${quoteName(schema)}`);
  const copy = wasm.alloc(size);
  wasm.heap8u().copyWithin(copy, pointer, pointer + size);
  db.checkRc(capi.sqlite3_deserialize(db, schema, copy, size, size, capi.SQLITE_DESERIALIZE_FREEONCLOSE));
  for (const name of tables) db.exec(`DELETE FROM ${quoteTable(name)} WHERE source = 'sample'`);
}

interface Guard {
  /** Why the authorizer refused the statement. SQLite's own message says only that it did. */
  refusal?: Failure;
  /** Turns off the authorizer and the step limit while our own statements run. */
  isBypassed?: boolean;
}

/** Makes a connection read-only and bounds its work. */
function confine({ capi }: Sqlite, db: Database, guard: Guard): void {
  const reads: number[] = [capi.SQLITE_SELECT, capi.SQLITE_READ, capi.SQLITE_FUNCTION, capi.SQLITE_RECURSIVE];
  capi.sqlite3_set_authorizer(
    db,
    (_context, action, subject, _detail, schema) => {
      if (guard.isBypassed) return capi.SQLITE_OK;
      const name = String(subject).toLowerCase();
      // The main database is empty, so its catalogue would wrongly say that there are no tables.
      if (
        action === capi.SQLITE_READ &&
        /^sqlite_(master|schema)$/.test(name) &&
        (schema || "main") === "main"
      ) {
        guard.refusal ??= failed("unknown_name", "Each schema has its own sqlite_master");
      } else if (!reads.includes(action) && !(action === capi.SQLITE_PRAGMA && /^table_x?info$/.test(name))) {
        guard.refusal ??= failed("invalid", READ_ONLY);
      }
      return guard.refusal ? capi.SQLITE_DENY : capi.SQLITE_OK;
    },
    0,
  );

  // Counted in steps, because a Worker's clock stands still while it computes.
  let steps = 0;
  const isSpent = (): number => {
    if (!guard.isBypassed) steps += STEPS_PER_CHECK;
    return Number(steps > DATA_LIMITS.sqlSteps);
  };
  capi.sqlite3_progress_handler(db, STEPS_PER_CHECK, isSpent, 0);
  capi.sqlite3_limit(db, capi.SQLITE_LIMIT_LENGTH, LIMITS.sqlValueBytes);
}

const hasStatement = (sql: string): boolean => sql.replace(/--.*|\/\*[\s\S]*?(\*\/|$)|[\s;]/g, "") !== "";

function run(
  { capi }: Sqlite,
  db: Database,
  sql: string,
  strict: (sql: string, isSecondTry: boolean) => string | undefined,
  options: QueryOptions | undefined,
): QueryOutcome {
  if (!hasStatement(sql)) return failed("invalid", "There is no SQL statement to run.");
  // Prepare the original SQL first, so that errors and column names refer to what the user wrote.
  const statement = db.prepare(sql);
  try {
    if (!capi.sqlite3_stmt_readonly(statement)) return failed("invalid", READ_ONLY);
    const written = capi.sqlite3_sql(statement);
    if (hasStatement(sql.slice(written.length))) return failed("invalid", "Run one SQL statement at a time.");
    const columns = statement.columnCount > 0 ? statement.getColumnNames() : [];

    const execute = (text = written): QueryOutcome => {
      const rewritten = db.prepare(text);
      try {
        for (let index = 1; options && index <= rewritten.parameterCount; index++) {
          const name = String(capi.sqlite3_bind_parameter_name(rewritten, index)).slice(1);
          if (!Object.hasOwn(options.params, name)) {
            return failed(
              "invalid",
              `The query uses a parameter that is not one of the board's filters: ${Object.keys(options.params).join(", ") || "it has none"}.`,
            );
          }
          rewritten.bind(index, options.params[name] ?? null);
        }
        return { status: "rows", columns, ...collect(rewritten, options?.maxRows) };
      } finally {
        rewritten.finalize();
      }
    };
    const lenient = once(() => strict(written, true));
    return withSecondTry(
      () => execute(strict(written, false)),
      () => (lenient() ? execute(lenient()) : undefined),
    );
  } finally {
    statement.finalize();
  }
}

/** JSON has no bytes, no infinity and no whole numbers past 2^53, so those become text. */
function toCell(value: SqlValue): Cell {
  if (value === null || typeof value === "string") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  return typeof value === "bigint" ? String(value) : new Uint8Array(value).toHex();
}

/** Keeps rows up to the limits of a handle, and goes on counting past them. */
function collect(
  statement: PreparedStatement,
  maxRows = Number.POSITIVE_INFINITY,
): Omit<RowLines, "columns"> {
  const lines: string[] = [];
  let rowCount = 0;
  let bytes = 0;
  while (statement.step()) {
    if (++rowCount > maxRows) break;
    if (lines.length >= LIMITS.resultRows || bytes > LIMITS.resultBytes) continue;
    const line = JSON.stringify(statement.get([]).map(toCell));
    bytes += byteLength(line) + 1;
    if (bytes <= LIMITS.resultBytes) lines.push(line);
  }
  return { lines: lines.join("\n"), storedRows: lines.length, rowCount };
}

function explain({ capi }: Sqlite, error: unknown): Failure {
  if (!(error instanceof Error && "resultCode" in error)) throw error;
  switch (error.resultCode) {
    case capi.SQLITE_INTERRUPT:
      return failed(
        "stopped",
        `The query was stopped at the limit of ${DATA_LIMITS.sqlSteps.toLocaleString("en")} steps. Add a filter, a join condition or a LIMIT.`,
      );
    case capi.SQLITE_NOMEM:
      return failed("stopped", "The query was stopped at the memory limit. Select fewer rows or columns.");
    case capi.SQLITE_TOOBIG:
      return failed("stopped", `A value passed the limit of ${formatBytes(LIMITS.sqlValueBytes)}.`);
    default: {
      const message = error.message.replace(/^SQLITE_\w+: sqlite3 result code \d+: /, "");
      const isUnknownName = /^(no such (table|column)|ambiguous column|unknown database)/.test(message);
      return isUnknownName
        ? failed("unknown_name", message)
        : failed("invalid", `${message} (the dialect is SQLite)`);
    }
  }
}
