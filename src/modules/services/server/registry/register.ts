import { pick } from "es-toolkit";
import type { MemberContext } from "../../../../core/http/route.ts";
import { newId } from "../../../../core/platform/ids.ts";
import { requireReachable } from "../../../../core/platform/outbound.ts";
import { seal } from "../../../../core/platform/sealing.ts";
import { ApiError, invalidField, parseOrRefuse } from "../../../../shared/errors.ts";
import { Secret } from "../../../../shared/provider.ts";
import { dialectOf } from "../../contract/databases.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import {
  defaultServiceName,
  type NewService,
  type Preset,
  type Service,
  type ServiceChanges,
  ServiceName,
} from "../../contract/services.ts";
import { requireHttp } from "../address.ts";
import { requireConnector } from "../connectors/store.ts";
import { impliedByUrl, withSchema } from "../databases/registration.ts";
import { storeDescription } from "../descriptions.ts";
import { integrationOf, recognise, recogniseHost } from "../integrations/index.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { discover, identify } from "./discover.ts";
import { confirmedPreset } from "./lookalikes.ts";
import { findService, listServices, serviceView, swapService } from "./store.ts";

// Registers and changes services. Only admins' HTTP requests call this; no tool does.

/** A service with default settings. A change of address starts from this, so no credential or setting carries over. */
export function blankService(tenant_id: string, name: string, url: string): ServiceRow {
  return {
    tenant_id,
    name,
    url,
    connector: null,
    revision: newId(),
    auth: { type: "none" },
    secret: null,
    preset: recogniseHost(url) ?? recognise(name) ?? null,
    readonly: true,
    read_paths: [],
    token_cannot_write: false,
    spec_path: null,
    description: null,
    sample: false,
  };
}

async function save(
  c: MemberContext,
  before: ServiceRow | undefined,
  after: ServiceRow,
  action: string,
  warning?: string,
): Promise<Service> {
  const view = serviceView(after);
  await swapService(
    c.workspace,
    before,
    { ...after, revision: newId() },
    { type: "service_changed", payload: { action, ...view } },
  );
  return { ...view, warning };
}

/**
 * Applies a change of URL or connector. Either resets the service, since the same URL is another machine behind another
 * connector.
 */
async function withAddress(
  c: MemberContext,
  start: ServiceRow,
  { url, via }: ServiceChanges,
): Promise<ServiceRow> {
  let { connector } = start;
  if (via !== undefined)
    connector = via === null ? null : pick(await requireConnector(c.workspace.db, via), ["id", "name"]);
  const address = url ?? start.url;
  if (!connector && (url || via === null))
    requireReachable(address, c.profile.privateNetwork, "Reach it via a connector");
  if (address === start.url && connector?.id === start.connector?.id) return start;
  return { ...blankService(start.tenant_id, start.name, address), connector };
}

async function withChanges(
  c: MemberContext,
  start: ServiceRow,
  { url, via, auth, ...settings }: ServiceChanges,
): Promise<ServiceRow> {
  const service = await withAddress(c, start, { url, via });
  if (!auth) return { ...service, ...settings };

  const { secret = "", type: given, ...form } = auth;
  const type = given ?? integrationOf({ ...service, ...settings })?.authFor?.(secret) ?? "bearer";
  // A password may begin or end with a space. A token only does by accident.
  const exact = type === "basic" || type === "login" ? secret : Secret.safeParse(secret).data;
  if (exact === undefined && type !== "none")
    throw invalidField("auth.secret", "Expected plain ASCII on one line");
  const sealed = type === "none" || !exact ? null : await seal(c.env, start.tenant_id, exact);
  return {
    ...service,
    revision: newId(),
    auth: { ...form, type },
    secret: sealed,
    token_cannot_write: false,
    ...settings,
  };
}

/**
 * Finds the description, and uses it to infer the preset and auth type if the admin gave none. `settled` is the
 * preset that the service already had at this address, which an admin may have chosen.
 */
async function withDescription(
  c: MemberContext,
  draft: ServiceRow,
  { auth, preset }: ServiceChanges,
  settled?: Preset | null,
): Promise<[ServiceRow, warning?: string]> {
  if (dialectOf(draft.url)) return withSchema(c.workspace, draft);
  const isGuessed = auth?.secret !== undefined && auth.type === undefined;
  let service = draft;
  let found = await discover(c.workspace, service);
  if (!found.description && found.wasRefused && isGuessed && service.auth.type === "bearer") {
    const other: ServiceRow = { ...service, auth: { type: "token" } };
    const retried = await discover(c.workspace, other);
    if (retried.description) [service, found] = [other, retried];
  }
  if (!found.description && found.isUnreachable) return [service, found.warning];

  service = { ...service, description: found.description ?? service.description };
  if (preset === undefined) {
    const recognised = found.description
      ? recognise(found.description.title)
      : await identify(c.workspace, service);
    service.preset = recognised ?? service.preset;
    if (service.preset !== settled) service.preset = await confirmedPreset(c.workspace, service);
  }
  const type = isGuessed && integrationOf(service)?.authFor?.(String(auth.secret));
  const hasOwnReference = integrationOf(service)?.reference && !service.spec_path;
  return [
    type ? { ...service, auth: { ...service.auth, type } } : service,
    !found.description && !hasOwnReference ? found.warning : undefined,
  ];
}

async function apply(
  c: MemberContext,
  before: ServiceRow | undefined,
  start: ServiceRow,
  asked: ServiceChanges,
): Promise<Service> {
  if (start.sample && Object.keys(asked).some((field) => field !== "readonly")) {
    throw new ApiError("conflict", `${start.name} is part of the sample lab. Only readonly can be changed.`, {
      reason: "read_only",
    });
  }
  const changes = impliedByUrl(asked, start.url);
  const draft = await withChanges(c, start, changes);
  const mayFindMore =
    (!draft.description || dialectOf(draft.url)) &&
    (changes.via !== undefined || (changes.url ?? changes.auth ?? changes.preset));
  const isInPlace = before?.url === draft.url && before.connector?.id === draft.connector?.id;
  const [service, warning] =
    mayFindMore || changes.spec_path
      ? await withDescription(c, draft, changes, isInPlace ? before.preset : null)
      : [draft];
  return save(c, before, service, before ? "updated" : "registered", warning);
}

export async function registerService(
  c: MemberContext,
  { name: given, if_exists, ...changes }: NewService,
): Promise<Service> {
  const name = given ?? parseOrRefuse(ServiceName, defaultServiceName(changes.url));
  const before = await findService(c.workspace, name);
  if (before && if_exists === "raise") {
    throw new ApiError(
      "conflict",
      `There is already a service named ${name}, at ${before.url}. Choose another name.`,
      { reason: "already_exists" },
    );
  }
  if (!before && (await listServices(c.workspace)).length >= SERVICE_LIMITS.services) {
    throw new ApiError("conflict", `A team may have ${SERVICE_LIMITS.services} services at most.`, {
      reason: "limit_reached",
    });
  }
  return apply(c, before, before ?? blankService(c.actor.tenantId, name, changes.url), {
    readonly: true,
    ...changes,
  });
}

export async function changeService(
  c: MemberContext,
  service: ServiceRow,
  changes: ServiceChanges,
): Promise<Service> {
  if (changes.readonly === false && dialectOf(changes.url ?? service.url))
    throw invalidField("readonly", "A database is always read-only");
  return apply(c, service, service, changes);
}

/** Fetches the description again. If none is found, the old one is kept. */
export async function refreshService(c: MemberContext, service: ServiceRow): Promise<Service> {
  const [fresh, warning] = await withDescription(c, service, { preset: service.preset ?? undefined });
  return warning ? { ...serviceView(service), warning } : save(c, service, fresh, "refreshed");
}

export async function uploadDescription(
  c: MemberContext,
  service: ServiceRow,
  document: Uint8Array,
): Promise<Service> {
  requireHttp(service);
  const description = await storeDescription(c.workspace, document, "uploaded");
  return save(
    c,
    service,
    { ...service, description, preset: service.preset ?? recognise(description.title) ?? null },
    "described",
  );
}

export async function removeService(c: MemberContext, service: ServiceRow): Promise<void> {
  await swapService(c.workspace, service, undefined, {
    type: "service_changed",
    payload: { action: "removed", name: service.name, url: service.url },
  });
}
