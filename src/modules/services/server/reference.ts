import type { IntroduceService } from "../../../core/engine/toolkit.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { isApiError } from "../../../shared/errors.ts";
import { hideInText } from "../../../shared/secrets/index.ts";
import { hasRole } from "../../../shared/tenants.ts";
import { dialectOf } from "../contract/databases.ts";
import type { ReferenceQuery } from "../contract/descriptions.ts";
import { accessTo } from "./access.ts";
import { searchSchema } from "./databases/reference.ts";
import { outlineDescription, searchDescription } from "./descriptions.ts";
import { integrationOf } from "./integrations/index.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import { findService } from "./registry/store.ts";

/** What the service itself holds, such as metrics. Asking uses its credentials, which a viewer may not. */
async function searchLive(
  workspace: Workspace,
  service: ServiceRow,
  query: ReferenceQuery,
): Promise<string | undefined> {
  const search = integrationOf(service)?.search;
  if (!search || !hasRole(workspace.actor.role, "member")) return undefined;
  const found = await search(query, accessTo(workspace, service)).catch((error: unknown) =>
    isApiError(error)
      ? `What ${service.name} holds could not be searched. ${error.message}`
      : Promise.reject(error),
  );
  return found && hideInText(found);
}

export async function searchReference(
  workspace: Workspace,
  service: ServiceRow,
  query: ReferenceQuery,
): Promise<string> {
  if (dialectOf(service.url)) return hideInText(await searchSchema(workspace, service, query));
  const parts = await Promise.all([
    searchLive(workspace, service, query),
    searchDescription(workspace, service, { ...query, unlisted: integrationOf(service)?.unlisted }),
  ]);
  return (
    parts.filter(Boolean).join("\n\n") ||
    `${service.name} has no API description, so there is no reference. Requests to it still work, and an admin can upload one.`
  );
}

/** An outline goes with every later request of the thread, so it may cost little more than one search would. */
const OUTLINE = { operations: 20, chars: 2500 };

export const introduceService: IntroduceService = async (workspace, name) => {
  const service = await findService(workspace, name);
  if (service?.preset) return { skill: service.preset };
  const count = service?.description?.operations ?? 0;
  if (!service || count === 0 || count > OUTLINE.operations) return {};
  const lines = await outlineDescription(workspace, service);
  return lines && lines.join().length <= OUTLINE.chars
    ? { operations: lines.map((line) => hideInText(line)) }
    : {};
};
