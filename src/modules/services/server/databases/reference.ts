// A database's schema as its reference, in markdown.
import { orderBy, sumBy, uniq } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { clip, plural } from "../../../../shared/text.ts";
import { databaseAddress, PRODUCT_NAMES } from "../../contract/databases.ts";
import type { ReferenceQuery } from "../../contract/descriptions.ts";
import { PAGE_BYTES, referencePage, sizeOf } from "../../contract/reference-pages.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { readSchema, type TableSchema } from "./schema.ts";

const MAX_WORDS = 10;

const oneLine = (text: string): string => text.replace(/\s+/g, " ");

/** MySQL quotes a name with backticks, which need a longer fence. */
function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, space] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + space + text + space + fence;
}

const tableLines = ({ name, about, columns, keys }: TableSchema): string[] =>
  [
    "",
    `## ${code(name)}`,
    ...(about ? [about] : []),
    ...columns.map((column) => `- ${code(column.name)} ${column.about}`),
    ...keys.map((key) => `- ${code(key)}`),
  ].map(oneLine);

const headline = ({ name, about }: TableSchema): string => oneLine(`- ${code(name)} ${clip(about, 100)}`);

/** Words are matched as parts of names, so dropping a plural's ending lets "categories" find `category_id`. */
const stemsOf = (query: string): string[] =>
  uniq(query.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [])
    .slice(0, MAX_WORDS)
    .map((word) => word.replace(/(?<=...)(ies|es|s|y)$/, ""));

function matching(tables: TableSchema[], query: string): TableSchema[] {
  const stems = stemsOf(query);
  const scored = tables.map((table) => {
    const name = table.name.toLowerCase();
    const rest = [table, ...table.columns]
      .map((part) => `${part.name} ${part.about}`)
      .join(" ")
      .toLowerCase();
    return { table, score: sumBy(stems, (stem) => (name.includes(stem) ? 3 : Number(rest.includes(stem)))) };
  });
  const found = scored.filter(({ score }) => score > 0);
  return orderBy(found, ["score", ({ table }) => table.name.length], ["desc", "asc"]).map(
    ({ table }) => table,
  );
}

function overview(tables: TableSchema[]): string[] {
  const inFull = tables.flatMap(tableLines);
  if (sizeOf(inFull) < PAGE_BYTES * 0.9) return inFull;
  return ["", "Search for a table, a column or a word to get the columns.", "", ...tables.map(headline)];
}

/** Viewers may read it too, as they may an API's description: the query behind it is ours, and gives no rows of theirs. */
export async function searchSchema(
  workspace: Workspace,
  service: ServiceRow,
  { query, page }: ReferenceQuery,
): Promise<string> {
  const { tables, isCut } = await readSchema(workspace, service);
  const title = PRODUCT_NAMES[databaseAddress(service.url).dialect];
  const found = matching(tables, query);
  return referencePage(
    [
      `${title}, with ${plural(tables.length, "table")} that its role may read. Query it with \`execute_sql\` and \`service\`.`,
      ...(isCut ? ["The schema is too large to read whole. Query information_schema for the rest."] : []),
      ...(query.trim() && found.length === 0 ? [`No table matches "${oneLine(clip(query, 100))}".`] : []),
      ...(found.length > 0 ? found.flatMap(tableLines) : overview(tables)),
    ],
    page,
  );
}
