import { and, count, desc, eq } from "drizzle-orm";
import type { Assistant, AssistantChanges, NewAssistant } from "../../shared/agents.ts";
import { Metadata } from "../../shared/common.ts";
import { ApiError, notFound, parseOrRefuse } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { type Actor, requireRole } from "../platform/actor.ts";
import { newId, now } from "../platform/ids.ts";
import { assistants, assistantVersions } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord } from "./records.ts";
import type { TenantStore } from "./store.ts";

// A custom assistant is an agent with a name and settings of its own. The whole tenant can use it.

const isCurrent = and(
  eq(assistantVersions.id, assistants.id),
  eq(assistantVersions.version, assistants.version),
);

const current = ({ db }: TenantStore) =>
  db
    .select({ ownerId: assistants.userId, assistant: assistantVersions.assistant })
    .from(assistants)
    .innerJoin(assistantVersions, isCurrent)
    .$dynamic();

export const listAssistants = (tenant: TenantStore): Assistant[] =>
  current(tenant)
    .orderBy(desc(assistants.createdAt))
    .all()
    .map(({ assistant }) => assistant);

export const findAssistant = (tenant: TenantStore, id: string): Assistant | undefined =>
  current(tenant).where(eq(assistants.id, id)).get()?.assistant;

export function versionsOf({ db }: TenantStore, id: string): Assistant[] {
  const rows = db.select().from(assistantVersions).where(eq(assistantVersions.id, id));
  return rows
    .orderBy(desc(assistantVersions.version))
    .all()
    .map(({ assistant }) => assistant);
}

/** Only its maker or an admin may change an assistant. */
function requireChangeable(tenant: TenantStore, actor: Actor, id: string, action: string): Assistant {
  const found = current(tenant).where(eq(assistants.id, id)).get();
  if (!found) throw notFound(`Assistant ${id}`);
  if (found.ownerId !== actor.userId) requireRole(actor, "admin");
  enqueue(tenant, auditRecord(actor, "assistant_changed", { assistant_id: id, action }));
  return found.assistant;
}

function addVersion({ db }: TenantStore, assistant: Assistant): Assistant {
  const { assistant_id: id, version } = assistant;
  db.insert(assistantVersions).values({ id, version, assistant }).run();
  db.update(assistants).set({ version }).where(eq(assistants.id, id)).run();
  const forgotten = eq(assistantVersions.version, version - LIMITS.assistantVersions);
  db.delete(assistantVersions)
    .where(and(eq(assistantVersions.id, id), forgotten))
    .run();
  return assistant;
}

export function createAssistant(
  tenant: TenantStore,
  actor: Actor,
  { if_exists, ...fields }: NewAssistant,
): Assistant {
  const id = fields.assistant_id ?? newId();
  const existing = findAssistant(tenant, id);
  if (existing && if_exists === "do_nothing") return existing;
  if (existing) throw new ApiError("conflict", `Assistant ${id} already exists.`);
  if ((tenant.db.select({ total: count() }).from(assistants).get()?.total ?? 0) >= LIMITS.assistants) {
    throw new ApiError("conflict", `A tenant may have ${LIMITS.assistants} assistants at most.`, {
      reason: "limit_reached",
    });
  }
  const at = now();
  tenant.db.insert(assistants).values({ id, userId: actor.userId, version: 1, createdAt: at }).run();
  enqueue(tenant, auditRecord(actor, "assistant_changed", { assistant_id: id, action: "created" }));
  const description = fields.description ?? null;
  return addVersion(tenant, {
    ...fields,
    description,
    assistant_id: id,
    version: 1,
    created_at: at,
    updated_at: at,
  });
}

export function updateAssistant(
  tenant: TenantStore,
  actor: Actor,
  id: string,
  changes: AssistantChanges,
): Assistant {
  const before = requireChangeable(tenant, actor, id, "updated");
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value != null));
  const metadata = parseOrRefuse(Metadata, { ...before.metadata, ...changes.metadata });
  const version = (versionsOf(tenant, id)[0]?.version ?? 0) + 1;
  return addVersion(tenant, { ...before, ...given, metadata, version, updated_at: now() });
}

export function useVersion(tenant: TenantStore, actor: Actor, id: string, version: number): Assistant {
  requireChangeable(tenant, actor, id, `set to version ${version}`);
  const assistant = versionsOf(tenant, id).find((each) => each.version === version);
  if (!assistant) throw notFound(`Version ${version}`);
  tenant.db.update(assistants).set({ version }).where(eq(assistants.id, id)).run();
  return assistant;
}

export function deleteAssistant(tenant: TenantStore, actor: Actor, id: string): void {
  requireChangeable(tenant, actor, id, "deleted");
  tenant.db.delete(assistants).where(eq(assistants.id, id)).run();
  tenant.db.delete(assistantVersions).where(eq(assistantVersions.id, id)).run();
}
