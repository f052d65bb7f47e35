// A query that finds no fault proves nothing if its tables are empty, old or lack some devices.
import { escapeRegExp } from "es-toolkit";
import { quoteName, type Table } from "../../api/data.ts";
import type { Check, Gap } from "../../api/health-profiles.ts";
import { plural } from "../../api/text.ts";
import type { RowReader } from "../data/index.ts";
import { ACTIVE_DEVICES } from "./builtin.ts";

const NAMES_SHOWN = 20;
const MAX_DEVICES = 10_000;

/** The tables that imports fill, with the kind of output that each is made from. */
const COLLECTED: Record<string, string> = {
  "netops.interfaces": "interfaces",
  "netops.bgp_sessions": "bgp",
  "netops.topology_links": "neighbors",
};

const KNOWN_TABLES = [...Object.keys(COLLECTED), "netops.devices"];

export interface Evidence {
  read: RowReader;
  tables: Table[];
  maxAgeHours: number;
}

const withoutTextAndComments = (sql: string): string => sql.replace(/'[^']*'|--.*|\/\*[\s\S]*?\*\//g, " ");

/** The names among `known` that a statement reads, whether or not it gives their schema. */
export function tablesReadBy(sql: string, known: string[]): string[] {
  const words = withoutTextAndComments(sql).replace(/["`[\]]/g, "");
  return known.filter((name) => {
    const [schema = "", table = ""] = name.split(".").map(escapeRegExp);
    const spelling = `(?<![\\w.])${schema}\\s*\\.\\s*${table}|(?:\\b(?:from|join)\\s|,)\\s*${table}`;
    return new RegExp(`(?:${spelling})(?![\\p{L}\\p{N}_])(?!\\.)`, "iu").test(words);
  });
}

const listed = (names: string[]): string =>
  names.slice(0, NAMES_SHOWN).join(", ") +
  (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "");

const IS_OLD = "(julianday('now') - julianday(max(collected_at))) * 24 > :hours";

async function namesFrom({ read, maxAgeHours }: Evidence, sql: string, kind = ""): Promise<string[]> {
  const { rows } = await read(sql, { hours: maxAgeHours, kind }, MAX_DEVICES);
  return rows.map(([name]) => String(name));
}

/** For a table that imports fill: which devices were never asked, and which too long ago. */
async function collectionGaps(evidence: Evidence, check: Check, kind: string): Promise<Gap[]> {
  const has = (name: string): boolean => evidence.tables.some((table) => table.name === name);
  const readable = "FROM netops.collections WHERE kind = :kind AND status IN ('parsed', 'not_running')";
  const [collected, old, expected] = await Promise.all([
    namesFrom(evidence, `SELECT DISTINCT lower(device) ${readable}`, kind),
    namesFrom(evidence, `SELECT device ${readable} GROUP BY device HAVING ${IS_OLD}`, kind),
    has("netops.devices") ? namesFrom(evidence, check.devices_sql ?? ACTIVE_DEVICES) : [],
  ]);
  const seen = new Set(collected);
  const missing = expected.filter((name) => !seen.has(name.toLowerCase()));
  const gaps: Gap[] = [];
  if (missing.length > 0 || seen.size === 0)
    gaps.push({
      kind: "no_data",
      message: `No readable ${kind} output from ${listed(missing) || "any device"}.`,
    });
  if (old.length > 0) {
    const age = plural(evidence.maxAgeHours, "hour");
    gaps.push({ kind: "stale", message: `The ${kind} output from ${listed(old)} is more than ${age} old.` });
  }
  return gaps;
}

/** For any other table: whether it is empty and, if its rows are dated, too old. */
async function tableGaps(evidence: Evidence, { name, columns, row_count }: Table): Promise<Gap[]> {
  if (row_count === 0) return [{ kind: "no_data", message: `${name} is empty.` }];
  const has = (wanted: string): boolean => columns.some((column) => column.name.toLowerCase() === wanted);
  if (!has("collected_at")) return [];
  const subject = ["device", "hostname"].find(has) ?? "'all rows'";
  const from = name.split(".").map(quoteName).join(".");
  const old = await namesFrom(evidence, `SELECT ${subject} FROM ${from} GROUP BY 1 HAVING ${IS_OLD}`);
  const message = `In ${name}, the data for ${listed(old)} is more than ${plural(evidence.maxAgeHours, "hour")} old.`;
  return old.length > 0 ? [{ kind: "stale", message }] : [];
}

/** The tables that a check needs and that imports have yet to make. */
export function absentTables({ tables }: Evidence, { sql }: Check): string[] {
  const present = tables.map(({ name }) => name);
  return tablesReadBy(sql, KNOWN_TABLES).filter((name) => !present.includes(name));
}

export async function gapsOf(evidence: Evidence, check: Check): Promise<Gap[]> {
  const names = evidence.tables.map(({ name }) => name);
  const used = tablesReadBy(check.sql, names);
  if (used.length === 0) return [{ kind: "no_data", message: "The query reads no table." }];
  const gaps = evidence.tables
    .filter(({ name }) => used.includes(name))
    .map((table) => {
      const kind = names.includes("netops.collections") && COLLECTED[table.name];
      return kind ? collectionGaps(evidence, check, kind) : tableGaps(evidence, table);
    });
  return (await Promise.all(gaps)).flat();
}
