import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { Table } from "../../../shared/tables.ts";
import { clip } from "../../../shared/text.ts";
import { dataSchemas } from "./postgres-schema.ts";

export const HINT_CHARS = 6000;

export type DataSchema = Omit<typeof dataSchemas.$inferSelect, "outdated">;

export const imagePath = ({ name, version }: Pick<DataSchema, "name" | "version">): string =>
  `data/${name}/${version}.sqlite`;

export function splitName(qualified: string): { schema: string; table: string } {
  const dot = qualified.indexOf(".");
  return { schema: qualified.slice(0, dot), table: qualified.slice(dot + 1) };
}

export function listSchemas({ db }: Pick<Workspace, "db">): Promise<(typeof dataSchemas.$inferSelect)[]> {
  return db.pg.select().from(dataSchemas).where(db.own(dataSchemas)).orderBy(dataSchemas.name);
}

export async function listTables(workspace: Pick<Workspace, "db">): Promise<Table[]> {
  return (await listSchemas(workspace)).flatMap(({ tables }) => tables);
}

export const isMentioned = (sql: string, { name }: Table): boolean =>
  sql.toLowerCase().includes(splitName(name).table.toLowerCase());

/** Lists the tables and their columns for an error message, so that the query can be corrected. */
export function schemaHint(tables: Table[]): string {
  if (tables.length === 0) return "There are no tables yet.";
  const described = tables.map(
    ({ name, columns }) => `${name}(${columns.map((column) => column.name).join(", ")})`,
  );
  return `The tables are: ${clip(described.join("; "), HINT_CHARS)}`;
}

/** Finds a table by its full name, or by its own name if only one schema has it. */
export async function requireTable(workspace: Workspace, name: string): Promise<Table> {
  const tables = await listTables(workspace);
  const wanted = name.trim().toLowerCase();
  const [found, another] = tables.filter((table) =>
    [table.name, splitName(table.name).table].some((spelling) => spelling.toLowerCase() === wanted),
  );
  if (!found) throw new ApiError("not_found", `There is no table "${name}". ${schemaHint(tables)}`);
  if (another) throw new ApiError("invalid_request", `"${name}" could be ${found.name} or ${another.name}.`);
  return found;
}

/**
 * The schemas, after rebuilding any that are outdated. A migration cannot reach the tables in the bucket, so it marks
 * their schema as outdated, and the first reader has them rebuilt.
 */
export async function currentSchemas(workspace: Workspace): Promise<DataSchema[]> {
  const schemas = await listSchemas(workspace);
  if (!schemas.some(({ outdated }) => outdated)) return schemas;
  const { db, team } = workspace;
  if (await team.rebuildTables())
    await db.pg.update(dataSchemas).set({ outdated: false }).where(db.own(dataSchemas));
  return listSchemas(workspace);
}

export const currentTables = async (workspace: Workspace): Promise<Table[]> =>
  (await currentSchemas(workspace)).flatMap(({ tables }) => tables);
