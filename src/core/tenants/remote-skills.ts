import type { Skill } from "../engine/agents.ts";
import { prepared, rowsBy } from "../platform/prepared.ts";
import { remoteSkills } from "./object-schema.ts";
import type { TenantStore } from "./store.ts";

// Each registered MCP server is a skill. A prompt names it with no wait for Postgres, which has its tools.

const rows = rowsBy(remoteSkills, remoteSkills.name);
const selectAll = prepared((db) => db.select().from(remoteSkills).orderBy(remoteSkills.name));

export const listRemoteSkills = (tenant: TenantStore): Skill[] =>
  selectAll(tenant)
    .all()
    .map(({ skill }) => skill);

export const saveRemoteSkill = (tenant: TenantStore, skill: Skill): void =>
  rows.put(tenant, { name: skill.name, skill });

export const removeRemoteSkill = (tenant: TenantStore, name: string): void => rows.remove(tenant, name);
