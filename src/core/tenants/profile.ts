import { eq } from "drizzle-orm";
import { ApiError } from "../../shared/errors.ts";
import type { TenantChanges, TenantStatus } from "../../shared/operator.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import type { SettingsChanges, TenantSettings } from "../../shared/tenants.ts";
import type { LearnedWindow } from "../models/window.ts";
import type { Actor } from "../platform/actor.ts";
import type { Env } from "../platform/env.ts";
import { idFromName, newId, now } from "../platform/ids.ts";
import type { Sealed } from "../platform/sealing.ts";
import type { Permissions } from "../platform/workspace.ts";
import { chainStart } from "./audit-chain.ts";
import { currentRole, type Person } from "./credentials.ts";
import { balanceOf, grantCredits } from "./credits.ts";
import { NO_NAMES, saveNames } from "./names.ts";
import { members, type OwnProvider, profile } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord } from "./records.ts";
import {
  limitsOf,
  type Profile,
  readProfile,
  requireOpen,
  type TenantStore,
  updateProfile,
} from "./store.ts";

export interface TenantSetup {
  id: string;
  name: string;
  credits: number;
  privateNetwork: boolean;
  operatorHeld?: boolean;
  /** Absent when the owner has no account yet. */
  owner?: Person;
}

/** Creates the tenant and its owner unless they exist, and returns the owner either way. */
export function createTenant(
  tenant: TenantStore,
  { id, name, credits, privateNetwork, operatorHeld, owner }: TenantSetup,
): Actor {
  const { db } = tenant;
  const first = db.select().from(members).where(eq(members.role, "owner")).orderBy(members.joinedAt).get();
  const userId = first?.userId ?? owner?.id ?? newId();
  if (first && !readProfile(tenant).operatorHeld)
    throw new ApiError("conflict", `Tenant ${id} already exists.`);
  if (!first) {
    const settings = { enable_api_write: false, second_approver: false, cors_origins: [] };
    db.insert(profile)
      .values({
        id,
        name,
        privateNetwork,
        operatorHeld,
        knowsFormerMembers: true,
        settings,
        limits: {},
        chain: chainStart(id),
        createdAt: now(),
      })
      .run();
    db.insert(members)
      .values({
        userId,
        role: "owner",
        name: owner?.name,
        email: owner?.email,
        emailVerified: owner?.emailVerified,
        joinedAt: now(),
      })
      .run();
    saveNames(tenant, NO_NAMES);
    enqueue(tenant, auditRecord({ userId }, "tenant_created", { name, private_network: privateNetwork }));
    if (credits > 0)
      grantCredits(tenant, idFromName(`${id}/start`), { amount: credits, reason: "Starting credits" });
  }
  return { tenantId: id, userId, role: "owner" };
}

/** `--enable-api-write` unlocks writes until the server stops, or an admin locks them. */
export function settingsOf(
  { WRITES_UNLOCKED: flag }: Env,
  { id, name, settings, instructions, overruledFlag }: Profile,
): TenantSettings {
  const isFlagged = flag?.split("/")[0] === id && flag !== overruledFlag;
  return { name, ...settings, enable_api_write: settings.enable_api_write || isFlagged, instructions };
}

export function permissionsOf(tenant: TenantStore, actor: Actor): Permissions {
  const row = readProfile(tenant);
  requireOpen(row);
  const { enable_api_write, second_approver } = settingsOf(tenant.env, row);
  return {
    role: currentRole(tenant, actor),
    writesUnlocked: enable_api_write,
    secondApprover: second_approver,
    privateNetwork: row.privateNetwork,
  };
}

export function changeSettings(tenant: TenantStore, actor: Actor, changes: SettingsChanges): TenantSettings {
  const before = readProfile(tenant);
  const { name, instructions: given, ...settings } = { name: before.name, ...before.settings, ...changes };
  // Every member can read them, and every model call carries them.
  const instructions = given === undefined ? undefined : hideInText(given ?? "").toWellFormed();
  const overruledFlag = changes.enable_api_write === false ? tenant.env.WRITES_UNLOCKED : undefined;
  updateProfile(tenant, { name, settings, instructions, overruledFlag });
  enqueue(tenant, auditRecord(actor, "settings_changed", changes));
  return settingsOf(tenant.env, readProfile(tenant));
}

export function setProvider(tenant: TenantStore, actor: Actor, provider: OwnProvider | null): void {
  updateProfile(tenant, { provider, modelWindow: null });
  const payload = provider
    ? { provider: provider.provider, model: provider.model, base_url: provider.baseUrl }
    : { removed: true };
  enqueue(tenant, auditRecord(actor, "provider_changed", payload));
}

/** Swaps in a resealed key, unless an admin has set another meanwhile. */
export function replaceProviderKey(tenant: TenantStore, before: Sealed, key: Sealed): void {
  const { provider } = readProfile(tenant);
  if (provider?.key === before) updateProfile(tenant, { provider: { ...provider, key } });
}

/** What was known of another model is dropped, and so is an overflow once the server's window has changed. */
export function noteModelWindow(tenant: TenantStore, news: LearnedWindow): LearnedWindow {
  const { modelWindow: before } = readProfile(tenant);
  const isSame =
    before?.source === news.source && (!news.stated || news.stated.tokens === before.stated?.tokens);
  const modelWindow = { ...(isSame && before), ...news };
  updateProfile(tenant, { modelWindow });
  return modelWindow;
}

export function statusOf(tenant: TenantStore): TenantStatus {
  const row = readProfile(tenant);
  const everyone = tenant.db.select().from(members).all();
  const owners = everyone.filter(({ role }) => role === "owner");
  return {
    id: row.id,
    name: row.name,
    created_at: row.createdAt,
    suspended: row.suspended,
    private_network: row.privateNetwork,
    byok: row.provider !== null,
    members: everyone.length,
    owners: owners.flatMap(({ email }) => email ?? []),
    unverified_owners: owners.flatMap(({ email, emailVerified }) => (email && !emailVerified ? email : [])),
    limits: limitsOf(row),
    ...balanceOf(tenant),
  };
}

export function applyOperatorChanges(tenant: TenantStore, changes: TenantChanges): TenantStatus {
  const limits = { ...readProfile(tenant).limits, ...changes.limits };
  updateProfile(tenant, { suspended: changes.suspended, privateNetwork: changes.private_network, limits });
  enqueue(tenant, auditRecord({}, "tenant_changed", changes));
  return statusOf(tenant);
}

/** From here on nothing new starts, and all that the owner can do is finish the deletion. */
export const beginClosing = (tenant: TenantStore): void => updateProfile(tenant, { closing: true });

export const startNotifying = (tenant: TenantStore): void => updateProfile(tenant, { notifies: true });

export function noteExport(tenant: TenantStore, actor: Actor): void {
  enqueue(tenant, auditRecord(actor, "tenant_exported", {}));
}
