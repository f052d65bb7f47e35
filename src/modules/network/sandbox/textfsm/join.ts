import type { ParsedRow } from "../../contract/parsers.ts";
import { fail } from "./errors.ts";
import type { Value } from "./template.ts";

export interface Table {
  values: Value[];
  rows: ParsedRow[];
}

const columnsOf = (values: Value[]): string[] => values.map(({ name }) => name.toLowerCase());

/** Adds the other table's new columns, from its first row with the same `Key` values, or else by position. */
export function join(table: Table, other: Table): Table {
  const keys = columnsOf(table.values.filter(({ options }) => options.includes("Key")));
  const known = columnsOf(table.values);
  const added = other.values.filter(({ name }) => !known.includes(name.toLowerCase()));
  const lacking = keys.find((key) => !columnsOf(other.values).includes(key));
  if (lacking && added.length > 0) fail(`The templates are joined on ${lacking}, which one of them lacks.`);

  const keyOf = (row: ParsedRow, index: number): string =>
    JSON.stringify(keys.length > 0 ? keys.map((key) => row[key]) : index);
  const partners = Map.groupBy(other.rows, keyOf);
  const rows = table.rows.map((row, index) => {
    const partner = partners.get(keyOf(row, index))?.[0];
    return {
      ...row,
      ...Object.fromEntries(columnsOf(added).map((column) => [column, partner?.[column] ?? ""])),
    };
  });
  // Only the first template that has keys decides them.
  return {
    values: [...table.values, ...added.map((value) => (keys.length > 0 ? { ...value, options: [] } : value))],
    rows,
  };
}
