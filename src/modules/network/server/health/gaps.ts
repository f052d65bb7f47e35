// Finds gaps in a check's data. A check with no faults proves nothing if its tables are empty, old or incomplete.
import { escapeRegExp, uniq } from "es-toolkit";
import { hasColumn, quoteTable, type Table } from "../../../../shared/tables.ts";
import { plural } from "../../../../shared/text.ts";
import type { Check, Gap, HealthReport } from "../../contract/health-profiles.ts";
import { COUNTERS } from "../../contract/network.ts";
import type { NetworkView } from "../snapshots/view.ts";
import { ACTIVE_DEVICES, REMOVED_DEVICES } from "./builtin.ts";

const NAMES_SHOWN = 20;
const MAX_DEVICES = 10_000;

/** The tables that imports fill, with the kind of output that each is made from. */
const COLLECTED: Record<string, string> = {
  "netops.interfaces": "interfaces",
  "netops.bgp_sessions": "bgp",
  "netops.topology_links": "neighbors",
};

const KNOWN_TABLES = [...Object.keys(COLLECTED), "netops.devices"];

export interface Evidence extends NetworkView {
  maxAgeHours: number;
  /** The devices that the profile leaves out, in lower case. */
  removed: Set<string>;
}

const withoutTextAndComments = (sql: string): string => sql.replace(/'[^']*'|--.*|\/\*[\s\S]*?\*\//g, " ");

/** The names among `known` that a statement reads, whether or not it gives their schema. */
function tablesReadBy(sql: string, known: string[]): string[] {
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

const READABLE =
  "FROM netops.collections WHERE kind = :kind AND status IN ('parsed', 'partial', 'not_running')";

/** Devices whose newest output was only partly parsed. The fault may be in the part that was missed. */
const PARTLY_READ = `SELECT device ${READABLE} GROUP BY device
HAVING max(collected_at) = max(iif(status = 'partial', collected_at, NULL))`;

const isOld = (time: string): string => `(julianday('now') - julianday(${time})) * 24 > :hours`;

const IS_OLD = isOld("max(collected_at)");

async function namesFrom(
  { read, maxAgeHours, removed }: Evidence,
  sql: string,
  kind = "",
): Promise<string[]> {
  const { rows } = await read(sql, { hours: maxAgeHours, kind }, MAX_DEVICES);
  return rows.map(([name]) => String(name)).filter((name) => !removed.has(name.toLowerCase()));
}

export async function removedDevices({ tables, read }: NetworkView): Promise<Set<string>> {
  const inventory = tables.find(({ name }) => name === "netops.devices");
  if (!inventory || !["hostname", "status"].every((name) => hasColumn(inventory, name))) return new Set();
  return new Set((await read(REMOVED_DEVICES, {}, MAX_DEVICES)).rows.flat().map(String));
}

/** For a table that imports fill: which devices were never asked, and which too long ago. */
async function collectionGaps(evidence: Evidence, check: Check, kind: string): Promise<Gap[]> {
  const has = (name: string): boolean => evidence.tables.some((table) => table.name === name);
  const [collected, old, partial, expected] = await Promise.all([
    namesFrom(evidence, `SELECT DISTINCT lower(device) ${READABLE}`, kind),
    namesFrom(evidence, `SELECT device ${READABLE} GROUP BY device HAVING ${IS_OLD}`, kind),
    namesFrom(evidence, PARTLY_READ, kind),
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
  if (partial.length > 0)
    gaps.push({
      kind: "no_data",
      message: `Part of the ${kind} output from ${listed(partial)} was not understood. netops.collections says where.`,
    });
  if (old.length > 0) {
    const age = plural(evidence.maxAgeHours, "hour");
    gaps.push({ kind: "stale", message: `The ${kind} output from ${listed(old)} is more than ${age} old.` });
  }
  return gaps;
}

/** For any other table: whether it is empty and, if its rows are dated, too old. */
async function tableGaps(evidence: Evidence, table: Table): Promise<Gap[]> {
  const [name, from] = [table.name, quoteTable(table.name)];
  const isEmpty = (await namesFrom(evidence, `SELECT 1 FROM ${from} LIMIT 1`)).length === 0;
  if (isEmpty) return [{ kind: "no_data", message: `${name} is empty.` }];
  const has = (wanted: string): boolean => hasColumn(table, wanted);
  if (!has("collected_at")) return [];
  const subject = ["device", "hostname"].find(has) ?? "'all rows'";
  const old = await namesFrom(evidence, `SELECT ${subject} FROM ${from} GROUP BY 1 HAVING ${IS_OLD}`);
  const message = `In ${name}, the data for ${listed(old)} is more than ${plural(evidence.maxAgeHours, "hour")} old.`;
  return old.length > 0 ? [{ kind: "stale", message }] : [];
}

/** Some commands list interfaces without their counters, and a counter that is NULL is not one that is 0. */
async function counterGaps(evidence: Evidence, { sql }: Check, table: Table): Promise<Gap[]> {
  const words = withoutTextAndComments(sql).toLowerCase();
  const counters = COUNTERS.filter((name) => words.includes(name) && hasColumn(table, name));
  if (table.name !== "netops.interfaces" || counters.length === 0 || !hasColumn(table, "device")) return [];
  const isCounted = counters.map((name) => `${name} NOT NULL`).join(" OR ");
  const devices = "SELECT device FROM netops.interfaces";
  const [uncounted, old] = await Promise.all([
    namesFrom(evidence, `${devices} GROUP BY 1 HAVING NOT max(${isCounted})`),
    hasColumn(table, "collected_at")
      ? namesFrom(evidence, `${devices} WHERE ${isCounted} GROUP BY 1 HAVING ${isOld("min(collected_at)")}`)
      : [],
  ]);
  const gaps: Gap[] = [];
  if (uncounted.length > 0)
    gaps.push({
      kind: "no_data",
      message: `No error counters from ${listed(uncounted)}. Capture the full listing of interfaces: on Junos, show interfaces extensive.`,
    });
  if (old.length > 0)
    gaps.push({
      kind: "stale",
      message: `The error counters of ${listed(old)} are more than ${plural(evidence.maxAgeHours, "hour")} old.`,
    });
  return gaps;
}

/** The tables that a check needs and that imports have yet to make. */
export function absentTables({ tables }: Evidence, { sql }: Check): string[] {
  const present = tables.map(({ name }) => name);
  return tablesReadBy(sql, KNOWN_TABLES).filter((name) => !present.includes(name));
}

function tablesOf({ tables }: Evidence, { sql }: Check): Table[] {
  const used = tablesReadBy(
    sql,
    tables.map(({ name }) => name),
  );
  return tables.filter(({ name }) => used.includes(name));
}

/** The kind of output that fills a table, if imports do. */
const kindOf = ({ tables }: Evidence, table: Table): string | undefined =>
  tables.some(({ name }) => name === "netops.collections") ? COLLECTED[table.name] : undefined;

export async function gapsOf(evidence: Evidence, check: Check): Promise<Gap[]> {
  const used = tablesOf(evidence, check);
  if (used.length === 0) return [{ kind: "no_data", message: "The query reads no table." }];
  const gaps = used.flatMap((table) => {
    const kind = kindOf(evidence, table);
    return [
      kind ? collectionGaps(evidence, check, kind) : tableGaps(evidence, table),
      counterGaps(evidence, check, table),
    ];
  });
  return (await Promise.all(gaps)).flat();
}

/** Whether the checks read the sample lab, and when what they read was collected. */
export async function basisOf(
  evidence: Evidence,
  checks: Check[],
): Promise<Pick<HealthReport, "sample" | "collected">> {
  const used = uniq(checks.flatMap((check) => tablesOf(evidence, check)));
  const spans = used.map(async (table) => {
    const kind = kindOf(evidence, table);
    const from = hasColumn(table, "collected_at") ? `FROM ${quoteTable(table.name)}` : kind && READABLE;
    const time = "strftime('%Y-%m-%dT%H:%M:%fZ', collected_at)";
    return from
      ? (await evidence.read(`SELECT min(${time}), max(${time}) ${from}`, { kind: kind ?? "" }, 1)).rows
      : [];
  });
  const times = (await Promise.all(spans)).flat(2).filter(Boolean).map(String).sort();
  const [from, to] = [times[0], times.at(-1)];
  return {
    sample: used.some(({ name, sample }) => (name.startsWith("netops.") ? evidence.isSample : sample)),
    collected: from && to ? { from, to } : null,
  };
}
