import { eq } from "drizzle-orm";
import { omit, pick } from "es-toolkit";
import { ApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Package, PackageSummary } from "../../shared/packages.ts";
import type { Catalog } from "../engine/agents.ts";
import type { Actor } from "../platform/actor.ts";
import { now } from "../platform/ids.ts";
import { prepared } from "../platform/prepared.ts";
import { readNames } from "./names.ts";
import { packages } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord } from "./records.ts";
import { listRemoteSkills } from "./remote-skills.ts";
import { readProfile, type TenantStore } from "./store.ts";

// The agents and skills that a tenant has installed or written.

const selectAdded = prepared((db) =>
  db.select({ adds: packages.adds }).from(packages).orderBy(packages.name),
);

/** What every request is told: enough to route and to prompt, and none of the files. */
export function installedCatalog(tenant: TenantStore): Catalog {
  const rows = selectAdded(tenant).all();
  const names = readNames(tenant);
  return {
    agents: rows.flatMap(({ adds }) => adds.agents),
    skills: [...rows.flatMap(({ adds }) => adds.skills), ...listRemoteSkills(tenant)],
    offeredSkills: names?.skills,
    toolData: names?.toolData,
    instructions: readProfile(tenant).instructions,
    hasNotes: names?.hasNotes,
  };
}

export const listPackages = ({ db }: TenantStore): PackageSummary[] =>
  db
    .select({ summary: packages.summary })
    .from(packages)
    .orderBy(packages.name)
    .all()
    .map(({ summary }) => summary);

export function findPackage({ db }: TenantStore, name: string): Package | undefined {
  const row = db.select().from(packages).where(eq(packages.name, name)).get();
  return row && { ...row.summary, files: row.files };
}

/** Adds a package, or replaces the one of its name, provided that it is the one from `replacing`, if that is given. */
export function savePackage(
  tenant: TenantStore,
  actor: Actor,
  { files, ...fields }: Omit<Package, "updated_at">,
  adds: Catalog,
  replacing?: string | null,
): PackageSummary {
  const all = listPackages(tenant);
  const before = all.find(({ name }) => name === fields.name);
  if (replacing !== undefined && replacing !== (before?.updated_at ?? null))
    throw new ApiError("conflict", `Someone else has saved or removed ${fields.name} since you read it.`, {
      reason: "changed_meanwhile",
    });
  if (!before && all.length >= LIMITS.packages) {
    throw new ApiError(
      "conflict",
      `A team may have ${LIMITS.packages} agents and skills of its own at most.`,
      { reason: "limit_reached" },
    );
  }
  const summary = { ...fields, updated_at: now() };
  const row = { name: fields.name, summary, adds, files };
  tenant.db.insert(packages).values(row).onConflictDoUpdate({ target: packages.name, set: row }).run();
  const change = { action: before ? "replaced" : "installed", previous_version: before?.version };
  enqueue(tenant, auditRecord(actor, "package_changed", { ...change, ...omit(fields, ["description"]) }));
  return summary;
}

export function removePackage(tenant: TenantStore, actor: Actor, name: string): PackageSummary | undefined {
  const summary = tenant.db.delete(packages).where(eq(packages.name, name)).returning().get()?.summary;
  if (!summary) return undefined;
  const removed = pick(summary, ["name", "kind", "version"]);
  enqueue(tenant, auditRecord(actor, "package_changed", { action: "removed", ...removed }));
  return summary;
}
