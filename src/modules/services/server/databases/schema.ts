import type { Workspace } from "../../../../core/platform/workspace.ts";
import { type Dialect, databaseAddress } from "../../contract/databases.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { RESERVED_WORDS } from "./mysql-reserved.ts";
import { askDatabase } from "./query.ts";

export interface TableSchema {
  /** As it must be written in a query. */
  name: string;
  /** Such as `view; Support requests`. */
  about: string;
  columns: { name: string; about: string }[];
  keys: string[];
}

export interface Schema {
  tables: TableSchema[];
  isCut: boolean;
}

// Each gives rows of a table's name, the kind of part, its name, and up to three facts about it. A role sees only what it may read.

const POSTGRES = `
  WITH t AS (
    SELECT c.oid, c.oid::regclass::text AS name, c.relkind, c.reltuples
    FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
      AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
      AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
  )
  SELECT t.name, part, label, a, b, c FROM t, LATERAL (
    SELECT 'table' AS part, 0 AS place, '' AS label, CASE WHEN relkind IN ('v', 'm') THEN 'view' END AS a,
      CASE WHEN reltuples > 0 THEN 'about ' || reltuples::bigint || ' rows' END AS b, obj_description(t.oid, 'pg_class') AS c
    UNION ALL
    SELECT 'column', attnum, quote_ident(attname), format_type(atttypid, atttypmod) || CASE WHEN attnotnull THEN ' not null' ELSE '' END,
      (SELECT 'one of ' || string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder) FROM pg_catalog.pg_enum WHERE enumtypid = atttypid),
      col_description(t.oid, attnum)
    FROM pg_catalog.pg_attribute
    WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped AND has_column_privilege(t.oid, attnum, 'SELECT')
    UNION ALL
    SELECT 'key', 0, pg_get_constraintdef(oid), NULL, NULL, NULL
    FROM pg_catalog.pg_constraint WHERE conrelid = t.oid AND contype IN ('p', 'u', 'f')
  ) parts
  ORDER BY t.name, place, label`;

const quoted = (name: string): string =>
  `IF(${name} REGEXP '^[A-Za-z_][A-Za-z0-9_]*$' AND NOT FIND_IN_SET(LOWER(${name}), '${RESERVED_WORDS}'), ${name}, CONCAT('\`', REPLACE(${name}, '\`', '\`\`'), '\`'))`;

const inOrder = (column: string): string =>
  `GROUP_CONCAT(${quoted(column)} ORDER BY ordinal_position SEPARATOR ', ')`;

const MYSQL = `
  SELECT ${quoted("name")}, part, label, a, b, c FROM (
    SELECT table_name AS name, 'table' AS part, 0 AS place, '' AS label, IF(table_type = 'VIEW', 'view', NULL) AS a,
      IF(table_rows > 0, CONCAT('about ', table_rows, ' rows'), NULL) AS b, IF(table_type = 'VIEW', NULL, table_comment) AS c
    FROM information_schema.tables WHERE table_schema = DATABASE()
    UNION ALL
    SELECT table_name, 'column', ordinal_position, ${quoted("column_name")},
      CONCAT(column_type, IF(is_nullable = 'NO', ' not null', '')), NULL, column_comment
    FROM information_schema.columns WHERE table_schema = DATABASE()
    UNION ALL
    SELECT table_name, 'key', 0, CONCAT(
        CASE WHEN constraint_name = 'PRIMARY' THEN 'PRIMARY KEY' WHEN referenced_table_name IS NULL THEN 'UNIQUE' ELSE 'FOREIGN KEY' END,
        ' (', ${inOrder("column_name")}, ')',
        IFNULL(CONCAT(' REFERENCES ', ${quoted("referenced_table_name")}, '(', ${inOrder("referenced_column_name")}, ')'), '')
      ), NULL, NULL, NULL
    FROM information_schema.key_column_usage WHERE table_schema = DATABASE()
    GROUP BY table_name, constraint_name, referenced_table_name
  ) parts
  ORDER BY name, place, label`;

const SCHEMA_QUERIES: Record<Dialect, string> = { postgres: POSTGRES, mysql: MYSQL };

/** It is read anew each time, since a schema changes with every release of the team's own programs. */
export async function readSchema(workspace: Workspace, service: ServiceRow): Promise<Schema> {
  const { rows, cutBecause } = await askDatabase(
    workspace,
    service,
    SCHEMA_QUERIES[databaseAddress(service.url).dialect],
  );
  const parts = rows.map(([table, part, name, ...facts]) => ({
    table: String(table),
    part,
    name: String(name),
    about: facts.filter(Boolean).join("; "),
  }));
  const tables = [...Map.groupBy(parts, ({ table }) => table)].map(([name, own]) => ({
    name,
    about: own.find(({ part }) => part === "table")?.about ?? "",
    columns: own.filter(({ part }) => part === "column"),
    keys: own.filter(({ part }) => part === "key").map((key) => key.name),
  }));
  return { tables, isCut: cutBecause !== undefined };
}
