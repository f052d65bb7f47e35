// The names of a team's services and tables. Routing and every prompt need them, and neither may wait for Postgres.
import { isEqual } from "es-toolkit";
import { type TenantDatabase, tenantDatabase } from "../platform/database.ts";
import { logError } from "../platform/log.ts";
import { rowsBy } from "../platform/prepared.ts";
import { teamNames } from "./object-schema.ts";
import { readProfile, type TenantStore } from "./store.ts";

/** More than a prompt has room for. */
const TABLES_KEPT = 100;

/** A crash can come between a change and its refresh, so a busy tenant's copy is read again this often. */
const RECHECK_MS = 10 * 60_000;

export interface TeamNames {
  services: string[];
  tables: string[];
  tableCount: number;
  skills?: string[];
  hasNotes?: boolean;
  toolData?: Record<string, unknown>;
}

export const NO_NAMES: TeamNames = { services: [], tables: [], tableCount: 0 };

/**
 * How a module lists what a team has. `skills` are those of its `optionalSkills` that the team is offered. `toolData`
 * reaches its tools in the catalog, and travels with every request, so it must be small.
 */
export type NameSource = (db: TenantDatabase) => Promise<Partial<Omit<TeamNames, "tableCount">>>;

const ONLY_ROW = 1;
const rows = rowsBy(teamNames, teamNames.id);

export const readNames = (tenant: TenantStore): TeamNames | undefined => rows.find(tenant, ONLY_ROW)?.names;

export function saveNames(tenant: TenantStore, names: TeamNames): void {
  if (!isEqual(readNames(tenant), names)) rows.put(tenant, { id: ONLY_ROW, names });
}

async function fetchNames(db: TenantDatabase, sources: NameSource[]): Promise<TeamNames> {
  const lists = await Promise.all(sources.map((source) => source(db)));
  const tables = lists.flatMap(({ tables = [] }) => tables);
  const toolData = lists.flatMap(({ toolData = {} }) => Object.entries(toolData));
  return {
    services: lists.flatMap(({ services = [] }) => services),
    tables: tables.slice(0, TABLES_KEPT),
    tableCount: tables.length,
    skills: lists.flatMap(({ skills = [] }) => skills),
    hasNotes: lists.some(({ hasNotes }) => hasNotes),
    ...(toolData.length > 0 && { toolData: Object.fromEntries(toolData) }),
  };
}

/** Refreshes run one at a time, so an older list never overwrites a newer one. After a failure, the alarm tries again. */
export function refreshNames(tenant: TenantStore, sources: NameSource[]): Promise<TeamNames | undefined> {
  const { names: state } = tenant;
  state.running = state.running.then(async () => {
    try {
      const names = await fetchNames(tenantDatabase(tenant.env, readProfile(tenant).id), sources);
      saveNames(tenant, names);
      state.dueAt = Date.now() + RECHECK_MS;
      return names;
    } catch (error) {
      state.dueAt = 0;
      logError("names_not_refreshed", error);
      return undefined;
    }
  });
  return state.running;
}
