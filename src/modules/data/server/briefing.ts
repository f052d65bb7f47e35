import { sortBy } from "es-toolkit";
import type { Brief } from "../../../core/engine/toolkit.ts";
import type { Table } from "../../../shared/tables.ts";
import { currentTables } from "./catalogue.ts";

const lineOf = ({ name, columns, row_count, sample }: Table): string =>
  `${name} (${row_count} rows${sample ? ", sample lab" : ""}): ${columns.map((column) => column.name).join(", ")}`;

/** Not every table may fit, so those that the request names go first, then the team's own, and narrow before wide. */
export const briefOnTables: Brief = async (workspace, { request }) => {
  const words = request.toLowerCase();
  const tables = sortBy(await currentTables(workspace), [
    ({ name }) => !words.includes(name.slice(name.indexOf(".") + 1)),
    ({ row_count }) => row_count === 0,
    ({ sample }) => sample,
    ({ columns }) => columns.length,
  ]);
  if (tables.length === 0) return undefined;
  return { heading: "The tables' columns:", lines: tables.map(lineOf), tool: "list_tables" };
};
