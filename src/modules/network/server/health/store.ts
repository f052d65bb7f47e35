import { eq } from "drizzle-orm";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import type { Profile, ProfileDefinition } from "../../contract/health-profiles.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import { BUILTIN_PROFILES } from "./builtin.ts";
import { healthProfiles as table } from "./postgres-schema.ts";
import { runProfile } from "./run.ts";

export async function listProfiles({ db }: Workspace): Promise<Profile[]> {
  const rows = await db.pg.select().from(table).where(db.own(table)).orderBy(table.name);
  return [
    ...BUILTIN_PROFILES,
    ...rows.map(({ name, definition }) => ({ name, builtin: false, ...definition })),
  ];
}

export async function requireProfile(workspace: Workspace, name: string): Promise<Profile> {
  const profiles = await listProfiles(workspace);
  const found = profiles.find((profile) => profile.name === name);
  if (found) return found;
  const names = profiles.map((profile) => profile.name).join(", ");
  throw new ApiError("not_found", `There is no profile "${name}". The profiles are: ${names}.`);
}

function requireOwn(name: string): void {
  if (BUILTIN_PROFILES.some((profile) => profile.name === name))
    throw new ApiError(
      "conflict",
      `${name} is built in, and cannot be changed. Save a copy under another name.`,
      { reason: "read_only" },
    );
}

/** Runs the checks first, and refuses one whose SQL is wrong. A table that is yet to be imported is allowed. */
export async function saveProfile(
  workspace: Workspace,
  name: string,
  definition: ProfileDefinition,
  mayReplace = true,
): Promise<Profile> {
  requireOwn(name);
  const names = (await listProfiles(workspace)).filter(({ builtin }) => !builtin).map((other) => other.name);
  if (names.includes(name) && !mayReplace)
    throw new ApiError("conflict", `There is already a profile ${name}.`, { reason: "already_exists" });
  if (!names.includes(name) && names.length >= NETWORK_LIMITS.healthProfiles)
    throw new ApiError(
      "too_large",
      `A team can have ${NETWORK_LIMITS.healthProfiles} health profiles. Delete one.`,
    );
  const profile = { name, builtin: false, ...definition };
  const broken = (await runProfile(workspace, profile)).checks.find(({ error }) => error);
  if (broken)
    throw new ApiError("sql_error", `Nothing was saved. The check "${broken.name}": ${broken.error}`);

  const { db } = workspace;
  await workspace.commit(
    { type: "health_profile_changed", payload: { action: "saved", name, checks: definition.checks.length } },
    db.pg
      .insert(table)
      .values({ tenant_id: db.tenantId, name, definition })
      .onConflictDoUpdate({ target: [table.tenant_id, table.name], set: { definition } }),
  );
  return profile;
}

export async function deleteProfile(workspace: Workspace, name: string): Promise<void> {
  requireOwn((await requireProfile(workspace, name)).name);
  const { db } = workspace;
  await workspace.commit(
    { type: "health_profile_changed", payload: { action: "deleted", name } },
    db.pg.delete(table).where(db.own(table, eq(table.name, name))),
  );
}
