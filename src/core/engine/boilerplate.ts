// Finds the columns of a list that tell a reader nothing: empty ones, opaque ids, and the API's links to itself.
import { isBlank, type JsonTable, valuesIn } from "../platform/records.ts";

const OPAQUE = /(^|\.)(g?r?avatar_?(url|id)|etag|__typename|_links(\..+)?)$/i;
const LINK = /(url|uri|href|link|self)$/i;
const IDENTITY = /^(id|uu?id|number|key|sha)$/i;
const NAME = /^(login|name|slug|username)$/i;

export const parentOf = (column: string): string => column.slice(0, column.lastIndexOf(".") + 1);
export const fieldOf = (column: string): string => column.slice(parentOf(column).length);

export const emptyColumns = (table: JsonTable): string[] =>
  table.columns.filter((_name, at) => table.rows.every((row) => isBlank(row[at])));

/** The one site to which every address in a column leads. */
function originOf(table: JsonTable, column: string): string | undefined {
  const values = LINK.test(column) ? valuesIn(table, column).filter((value) => !isBlank(value)) : [];
  const [origin, another] = new Set(values.map((value) => URL.parse(String(value))?.origin));
  return another === undefined && origin !== "null" && values.every((value) => URL.canParse(String(value)))
    ? origin
    : undefined;
}

/** Whether each address is made from the id of its own row, or of the record that it is a field of. */
function isOwnLink({ columns, rows }: JsonTable, column: string): boolean {
  const [at, parent] = [columns.indexOf(column), parentOf(column)];
  // A row's own name is no evidence: the address of a site or a webhook often has it, and is the point of the row.
  const identifies = (name: string): boolean =>
    IDENTITY.test(name) ||
    (parent !== "" && parentOf(name) === parent && [IDENTITY, NAME].some((kind) => kind.test(fieldOf(name))));
  const places = columns.flatMap((name, place) => (identifies(name) ? place : []));
  return rows.every((row) => {
    const segments = String(row[at])
      .split(/[/?#{]/)
      .slice(3);
    return isBlank(row[at]) || places.some((place) => segments.includes(String(row[place])));
  });
}

export function boilerplateColumns(table: JsonTable): string[] {
  const { columns } = table;
  const links = columns.flatMap((column) => {
    const origin = originOf(table, column);
    return origin ? { column, origin } : [];
  });
  const ownSites = new Set(
    links.filter(({ column }) => isOwnLink(table, column)).map(({ origin }) => origin),
  );
  // In a list of jobs or shards, `node_id` names a machine. GraphQL's ids begin in a way of their own.
  const isSecondId = (name: string): boolean =>
    fieldOf(name) === "node_id" &&
    columns.includes(`${parentOf(name)}id`) &&
    valuesIn(table, name).every((id) => isBlank(id) || /^(MD|[A-Z]{1,4}_)[\w=-]+$/.test(String(id)));
  return [
    ...columns.filter((name) => OPAQUE.test(name) || isSecondId(name)),
    ...links.filter(({ origin }) => ownSites.has(origin)).map(({ column }) => column),
  ];
}
