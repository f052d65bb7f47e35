// The handles and files that a query is given, as tables that last as long as it does.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { attempt, sumBy } from "es-toolkit";
import { readAll } from "../../../../core/sandbox/bytes.ts";
import { roomFor, writeTable } from "../../../../core/sandbox/sqlite/edit.ts";
import type { Sqlite } from "../../../../core/sandbox/sqlite/engine.ts";
import { makeRoom } from "../../../../core/sandbox/sqlite/images.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { findColumn, quoteName } from "../../../../shared/tables.ts";
import { withImportAdvice } from "../../contract/imports.ts";
import type { QueryInput } from "../../contract/jobs.ts";
import { notesOf, type ReadTable, readTable } from "../tables/read.ts";
import type { Attached } from "./strict/columns.ts";

export type InputTable = ReadTable & { name: string };

export async function readInputs(inputs: QueryInput[]): Promise<InputTable[]> {
  const tables: InputTable[] = [];
  for (const { name, input, bytes } of inputs) {
    const table = await readTable(await readAll(bytes), { input }).catch((error: unknown) => {
      if (!isApiError(error)) throw error;
      throw new ApiError(error.code, `The input ${name} cannot be read. ${withImportAdvice(error.message)}`);
    });
    tables.push({ ...table, name });
  }
  return tables;
}

/** They go in the main schema, where SQLite looks first for a name that has none. */
export function writeInputs(engine: Sqlite, db: Database, tables: InputTable[], keep: string[]): Attached {
  const room = sumBy(tables, ({ chars, rowCount, columns }) => roomFor(chars, rowCount, columns));
  makeRoom(engine, room, keep);
  db.transaction(() => {
    for (const { name, columns, rows } of tables)
      writeTable(engine, db, { table: name, columns, rows: rows() });
  });
  return { schema: "main", hostnameColumns: undefined, kinds: new Map() };
}

const STRING_OR_QUOTED_NAME = /'[^']*'|"([^"]*)"|`([^`]*)`|\[([^\]]*)\]/g;

/** A model is shown `user.login`, which is `user_login` here. A query that fails with the first is given the second. */
export function withInputNames(db: Database, sql: string, tables: InputTable[]): string {
  const names = tables.flatMap(({ columns }) => columns.map(({ name }) => name));
  const renamed = sql.replace(STRING_OR_QUOTED_NAME, (whole, double, back, square) => {
    const name: string = double ?? back ?? square ?? "";
    const column = name.includes(".") && findColumn(names, name);
    return column ? quoteName(column) : whole;
  });
  return renamed !== sql && attempt(() => db.prepare(sql).finalize())[0] ? renamed : sql;
}

export const describeInput = ({ name, columns }: InputTable): string =>
  `${name}(${columns.map((column) => column.name).join(", ")})`;

export const notesOn = (tables: InputTable[]): string[] =>
  tables.flatMap((table) => notesOf(table).map((note) => `${table.name}: ${withImportAdvice(note)}`));
