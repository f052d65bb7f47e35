// Drizzle takes longer to build a statement than SQLite takes to run it, and a run makes about a hundred.
// Those on a run's path are therefore built once for all the objects in an isolate.
import { eq, type Placeholder, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { mapValues, omitBy, once } from "es-toolkit";
import { type ObjectDatabase, objectDatabase } from "./object-database.ts";

interface Owner {
  storage: DurableObjectStorage;
}

/** Statements run synchronously, so no other object can change this between its being set and used. */
const chosen = {} as { sql: SqlStorage };

export const param = (name: string): Placeholder => sql.placeholder(name);

/** Gives a function that binds the statement to one object's database. Run what it returns at once. */
export function prepared<Statement>(
  build: (db: ObjectDatabase) => { prepare(): Statement },
): (owner: Owner) => Statement {
  // A Drizzle instance knows a table by its name, and both kinds of object have an outbox. So each has its own.
  const statement = once(() => build(objectDatabase(chosen as DurableObjectStorage)).prepare());
  return ({ storage }) => {
    chosen.sql = storage.sql;
    return statement();
  };
}

type Fields = Record<string, unknown>;

interface Write {
  prepare(): { run(values: Fields): unknown };
}

/** A write with a statement for each set of fields that it is given. */
function preparedWrite(
  build: (db: ObjectDatabase, fields: never) => Write,
): (owner: Owner, fields: Fields, key?: unknown) => void {
  const statements = new Map<string, (owner: Owner) => ReturnType<Write["prepare"]>>();
  return (owner, given, key) => {
    const fields = omitBy(given, (value) => value === undefined);
    // As a parameter of a JSON column, null would be stored as the text "null".
    const shape = Object.keys(fields)
      .map((name) => (fields[name] === null ? `!${name}` : name))
      .join();
    const asParams = (): Fields => mapValues(fields, (value, name) => (value === null ? null : param(name)));
    const statement = statements.get(shape) ?? prepared((db) => build(db, asParams() as never));
    statements.set(shape, statement);
    statement(owner).run({ ...fields, $key: key });
  };
}

export interface Rows<Table extends SQLiteTable> {
  find(owner: Owner, key: string | number): Table["$inferSelect"] | undefined;
  insert(owner: Owner, row: Table["$inferInsert"]): void;
  /** Inserts, or overwrites these fields of the row with the same key. */
  put(owner: Owner, row: Table["$inferInsert"]): void;
  update(owner: Owner, key: string | number, changes: Partial<Table["$inferSelect"]>): void;
  remove(owner: Owner, key: string | number): void;
}

/** The usual statements on a table's rows, by a unique column. */
export function rowsBy<Table extends SQLiteTable>(typed: Table, column: SQLiteColumn): Rows<Table> {
  const table: SQLiteTable = typed;
  const hasKey = eq(column, param("$key"));
  const select = prepared((db) => db.select().from(table).where(hasKey));
  const remove = prepared((db) => db.delete(table).where(hasKey));
  const update = preparedWrite((db, set) => db.update(table).set(set).where(hasKey));
  return {
    find: (owner, $key) => select(owner).get({ $key }),
    insert: preparedWrite((db, row) => db.insert(table).values(row)),
    put: preparedWrite((db, set) => db.insert(table).values(set).onConflictDoUpdate({ target: column, set })),
    update: (owner, key, changes) => update(owner, changes, key),
    remove: (owner, $key) => void remove(owner).run({ $key }),
  };
}
