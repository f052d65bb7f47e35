// `k8s-prod` is likely a cluster, and `k8s-costs` is not. Only the service's own answers tell them apart.

import type { Workspace } from "../../../../core/platform/workspace.ts";
import { isApiError } from "../../../../shared/errors.ts";
import type { Preset } from "../../contract/services.ts";
import { accessTo } from "../access.ts";
import { integrationOf, recognise, recogniseHost } from "../integrations/index.ts";
import type { ServiceRow } from "../postgres-schema.ts";

/** What follows a system's name in its own description's title, as in "GitHub v3 REST API". */
const TITLE_END = /( v\d+)?( rest)? api$/i;

/** A refusal, a fault or no answer shows nothing, so the preset and its refusals then stay. */
async function isLookalike(workspace: Workspace, service: ServiceRow): Promise<boolean> {
  const { hasLookalikes, recognisedBy, signature, probe } = integrationOf(service) ?? {};
  if (!hasLookalikes || !recognisedBy || !probe || recogniseHost(service.url)) return false;
  const title = service.description?.title.replace(TITLE_END, "");
  if ([service.name, title].some((text) => text && recognisedBy.exec(text)?.[0] === text)) return false;
  const access = accessTo(workspace, service);
  try {
    if (signature?.matches(await access.get(signature.path))) return false;
    const { state, http_status } = await probe(access);
    const isDescribedAsOther = title !== undefined && !recognisedBy.test(title);
    return isDescribedAsOther ? state !== "ok" : state === "unverified" && http_status !== 429;
  } catch (error) {
    if (isApiError(error)) return false;
    throw error;
  }
}

/** The service's preset, unless it only resembles that system by its name or title. */
export async function confirmedPreset(workspace: Workspace, service: ServiceRow): Promise<Preset | null> {
  if (!service.preset || !(await isLookalike(workspace, service))) return service.preset;
  const other = recognise(service.name, service.preset) ?? null;
  return (await isLookalike(workspace, { ...service, preset: other })) ? null : other;
}
