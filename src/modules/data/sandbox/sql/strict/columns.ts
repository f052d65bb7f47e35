// The stored tables of a connection, as a query sees them.
import type { Database } from "@sqlite.org/sqlite-wasm";
import type { Sqlite } from "../../../../../core/sandbox/sqlite/engine.ts";
import { quoteName } from "../../../../../shared/tables.ts";
import { COMPUTED, HOSTNAME, type Kind, NUMBER } from "./kinds.ts";
import { readText, VALUE_CHARS } from "./read-text.ts";
import { type Query, unwritten } from "./selects.ts";
import { kindOfValues } from "./tallies.ts";

/** An attached schema, with the cached kinds of its columns. Images are immutable, so the cache never goes stale. */
export interface Attached {
  schema: string;
  hostnameColumns: RegExp | undefined;
  kinds: Map<string, Kind>;
}

function* textsOf(engine: Sqlite, db: Database, table: string, column: string): Generator<string> {
  const { sqlite3_step, sqlite3_column_text, sqlite3_column_bytes } = engine.wasm.exports;
  const statement = db.prepare(`SELECT ${column} FROM ${table} WHERE ${column} NOT NULL`);
  const { pointer } = statement;
  try {
    let code = sqlite3_step(pointer);
    for (; code === engine.capi.SQLITE_ROW; code = sqlite3_step(pointer)) {
      const start = sqlite3_column_text(pointer, 0);
      yield readText(engine, start, Math.min(sqlite3_column_bytes(pointer, 0), VALUE_CHARS)).trim();
    }
    if (code !== engine.capi.SQLITE_DONE) db.checkRc(code);
  } finally {
    statement.finalize();
  }
}

export interface StoredTables {
  table: Query["table"];
  /** Declares collations on the tables themselves, for uses such as `*` and USING that have no expression to wrap. */
  declareCollations(): void;
}

export function storedTables(engine: Sqlite, db: Database, attached: Attached[]): StoredTables {
  const declarations = new Map<string, () => void>();
  const collations = new Map<string, string>();
  const columnsOf = (table: string, schema: string): [string, string][] =>
    db.selectArrays("SELECT name, type FROM pragma_table_info(?, ?)", [table, schema]) as [string, string][];

  function stored({ schema, kinds, hostnameColumns }: Attached, table: string): ReturnType<Query["table"]> {
    const path = `${quoteName(schema)}.${quoteName(table)}`;
    const keyOf = (name: string): string => `${path}.${quoteName(name)}`;
    const declared = columnsOf(table, schema);
    function declare(): void {
      const list = declared.map(
        ([name, type]) => `${quoteName(name)} ${type} COLLATE ${collations.get(keyOf(name)) ?? "BINARY"}`,
      );
      db.exec({
        sql: `UPDATE ${quoteName(schema)}.sqlite_schema SET sql = ? WHERE name = ?`,
        bind: [`CREATE TABLE ${quoteName(table)} (${list})`, table],
      });
    }
    const columns = declared.map(([name, type]) => ({
      ...unwritten(name),
      origin: Symbol(),
      kind(): Kind {
        if (type !== "TEXT") return NUMBER;
        if (hostnameColumns?.test(name)) return HOSTNAME;
        const kind = kinds.get(keyOf(name)) ?? kindOfValues(textsOf(engine, db, path, quoteName(name)), name);
        kinds.set(keyOf(name), kind);
        return kind;
      },
      collate(collation: string): void {
        collations.set(keyOf(name), collation);
        declarations.set(path, declare);
      },
    }));
    return { schema, columns };
  }

  return {
    table(name, wanted) {
      for (const one of attached.filter(({ schema }) => (wanted?.toLowerCase() ?? schema) === schema)) {
        const sql = `SELECT name FROM ${quoteName(one.schema)}.sqlite_schema WHERE name = ? COLLATE NOCASE`;
        const table = db.selectValue(sql, [name]);
        if (table) return stored(one, String(table));
      }
      // One of SQLite's own, such as json_each.
      const columns = columnsOf(name, "main").map(([column]) => ({
        ...unwritten(column),
        kind: () => COMPUTED,
        collate() {},
      }));
      return { columns };
    },
    declareCollations() {
      if (declarations.size === 0) return;
      // Never committed: the changed pages stay in this connection's cache, and the shared image is not touched.
      db.exec("PRAGMA cache_spill = OFF; BEGIN; PRAGMA writable_schema = ON");
      for (const declare of declarations.values()) declare();
      db.exec("PRAGMA writable_schema = RESET");
    },
  };
}
