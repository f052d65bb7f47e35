// Finds the columns of a list that tell a reader nothing: empty ones, opaque ids, and the API's links to itself.
import { isBlank, type JsonTable, valuesIn } from "../platform/records.ts";

const OPAQUE = /(^|[._])(g?r?avatar_?(urls?(\..+)?|id)|icon_?url|etag|__typename|_links(\..+)?)$/i;
const LINK = /(url|uri|href|link|self)$/i;
const IDENTITY = /^(id|uu?id|number|key|sha)$/i;
/** `user.login`, or `user_login` as SQL has it. */
const ID_OF_RECORD = /^(.+[._])(id|uu?id|number|key|sha|login|name|slug|username)$/i;

export const parentOf = (column: string): string => column.slice(0, column.lastIndexOf(".") + 1);
export const fieldOf = (column: string): string => column.slice(parentOf(column).length);

export const emptyColumns = (table: JsonTable): string[] =>
  table.columns.filter((_name, at) => table.rows.every((row) => isBlank(row[at])));

/** The addresses in a column, if it holds nothing else and they lead to one site. */
function linksIn(table: JsonTable, column: string): URL[] {
  const values = LINK.test(column) ? valuesIn(table, column).filter((value) => !isBlank(value)) : [];
  const links = values.flatMap((value) => URL.parse(String(value)) ?? []);
  const areLinks =
    links.length === values.length && links.every(({ host }) => host && host === links[0]?.host);
  return areLinks ? links : [];
}

/** Whether each address is made from the id of its own row, or of the record that it is a field of. */
function isOwnLink({ columns, rows }: JsonTable, column: string): boolean {
  const at = columns.indexOf(column);
  // A row's own name is no evidence: the address of a site or a webhook often has it, and is the point of the row.
  const identifies = (name: string): boolean => {
    const [, record] = ID_OF_RECORD.exec(name) ?? [];
    return IDENTITY.test(name) || (record !== undefined && column.startsWith(record));
  };
  const places = columns.flatMap((name, place) => (identifies(name) ? place : []));
  return rows.every((row) => {
    const segments = String(row[at])
      .split(/[/?#{]/)
      .slice(3);
    return isBlank(row[at]) || places.some((place) => segments.includes(String(row[place])));
  });
}

/** A record of links alone that only some rows have still says something, such as that an issue is a pull request. */
function isOnlySign(table: JsonTable, column: string, links: string[]): boolean {
  const [parent, empty] = [parentOf(column), emptyColumns(table)];
  const fields = table.columns.filter((name) => parentOf(name) === parent && !empty.includes(name));
  const isFirstOfLinks = fields[0] === column && fields.every((name) => links.includes(name));
  return parent !== "" && isFirstOfLinks && valuesIn(table, column).some(isBlank);
}

export function boilerplateColumns(table: JsonTable): string[] {
  const { columns } = table;
  const linked = columns
    .map((column) => ({ column, links: linksIn(table, column) }))
    .filter(({ links }) => links.length > 0);
  const own = linked.filter(({ column }) => isOwnLink(table, column));
  const ownSites = own.map(({ links }) => links[0]?.host);
  // Such as the one repository that all of the rows are in.
  const shared = linked.filter(
    ({ links }) =>
      links.length > 1 && new Set(links.map(String)).size === 1 && ownSites.includes(links[0]?.host),
  );
  // In a list of jobs or shards, `node_id` names a machine. GraphQL's ids begin in a way of their own.
  const isSecondId = (name: string): boolean =>
    name.endsWith("node_id") &&
    columns.includes(name.replace(/node_id$/, "id")) &&
    valuesIn(table, name).every((id) => isBlank(id) || /^(MD|[A-Z]{1,4}_)[\w=-]+$/.test(String(id)));
  const links = [...own, ...shared].map(({ column }) => column);
  return [
    ...columns.filter((name) => OPAQUE.test(name) || isSecondId(name)),
    ...links.filter((column) => !isOnlySign(table, column, links)),
  ];
}
