import { z } from "zod";
import { defineTool, type Tool } from "../../../core/engine/tool.ts";
import { secrecyOf } from "../../../shared/secrets/names.ts";
import { HIDDEN } from "../../../shared/secrets/placeholder.ts";
import { type Column, quoteName, quoteTable, type Table, toRowLines } from "../../../shared/tables.ts";
import { plural } from "../../../shared/text.ts";
import { PRODUCT_NAMES } from "../../services/contract/databases.ts";
import { DatabaseName, Sql, SqlInputs } from "../contract/data.ts";
import { usageText } from "../contract/usage.ts";
import { currentTables, requireTable } from "./catalogue.ts";
import { deleteTable } from "./change-tables.ts";
import { runQuery } from "./query.ts";
import { runStatement } from "./statement.ts";
import { usageInRun } from "./usage.ts";

const PREVIEW_ROWS = 100;

const TableArgs = z.object({ table: z.string().max(200) });

const executeSql = defineTool({
  name: "execute_sql",
  description: `List, count or look up rows: one read-only SQLite statement on the team's tables, named schema.table. Gives the first rows and a result_id for all.`,
  schema: z.object({
    sql: Sql,
    inputs: SqlInputs.nullish()
      .transform((inputs) => inputs ?? undefined)
      .describe('Results or files as tables: {"t": "<id>"}. Column a.b is a_b'),
    service: DatabaseName.optional().describe("A database to query instead"),
  }),
  argsForSkills: { service: Object.keys(PRODUCT_NAMES) },
  effect: "read",
  access: "viewer",
  takesSecrets: true,
  run: (statement, context) => runStatement(context, statement, PREVIEW_ROWS, context.signal),
});

const listTablesTool = defineTool({
  name: "list_tables",
  description: "Show each table's columns and row count, and no rows.",
  schema: z.object({}),
  effect: "read",
  access: "viewer",
  async run(_args, context) {
    const tables = await currentTables(context);
    const columnsOf = ({ columns }: Table): string =>
      columns.map(({ name, type }) => `${name} ${type}`).join(", ");
    const columns = ["table", "rows", "columns", "origin"];
    const rows = tables.map((table) => [
      table.name,
      table.row_count,
      columnsOf(table),
      table.sample ? "sample lab" : "team",
    ]);
    const result_id = await context.results.save(toRowLines(columns, rows));
    return { columns, rows, row_count: rows.length, result_id };
  },
});

const dropTable = defineTool({
  name: "drop_table",
  description: "Delete a table for good.",
  schema: TableArgs,
  effect: "write",
  async approvalReason({ table }, context) {
    const { name, row_count } = await requireTable(context, table);
    return `Delete the table ${name} and its ${plural(row_count, "row")}. This cannot be undone.${usageText(await usageInRun(context, name))}`;
  },
  async run({ table }, context) {
    const used_by = await usageInRun(context, (await requireTable(context, table)).name);
    const { name, row_count } = await deleteTable(context, table);
    return { dropped: name, rows_deleted: row_count, used_by };
  },
});

function profileSql({ name, columns }: Table): string {
  const profile = ({ name: columnName, type }: Column): string => {
    const column = quoteName(columnName);
    const shown =
      secrecyOf(columnName) === "secret" && type === "TEXT" ? `'${HIDDEN}'` : `_if_ordered(${column})`;
    return `SELECT '${columnName.replaceAll("'", "''")}' AS "column", '${type}' AS type, count(*) AS "rows",
      count(*) - count(nullif(trim(${column}), '')) AS missing, count(DISTINCT ${column}) AS "distinct",
      min(${shown}) AS min, max(${shown}) AS max FROM ${quoteTable(name)}`;
  };
  return columns.map(profile).join(" UNION ALL ");
}

const profileTable = defineTool({
  name: "profile_table",
  description: "For each column of a table: missing values, distinct values, minimum and maximum.",
  schema: TableArgs,
  effect: "read",
  run: async ({ table }, context) =>
    runQuery(context, profileSql(await requireTable(context, table)), PREVIEW_ROWS),
});

export const tools: Tool[] = [executeSql, listTablesTool, dropTable, profileTable];
