import { omit } from "es-toolkit";
import { storableText } from "../../../core/platform/database.ts";
import { newId, now } from "../../../core/platform/ids.ts";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { clip } from "../../../shared/text.ts";
import type {
  CheckedRequest,
  Consulted,
  DescriptionRef,
  ReferenceQuery,
  RequestToCheck,
} from "../contract/descriptions.ts";
import type { Service } from "../contract/services.ts";
import { basePathOf } from "../contract/url-scope.ts";
import { integrationOf } from "./integrations/index.ts";
import type { ServiceRow, StoredDescription } from "./postgres-schema.ts";

// The sandbox compiles descriptions. This file stores the result, and sends it back when the sandbox's cache lacks it.

const LABEL_CHARS = 200;

export const descriptionPath = ({ id }: StoredDescription): string => `descriptions/${id}`;

export async function storeDescription(
  workspace: Workspace,
  document: Uint8Array | string,
  source: StoredDescription["source"],
): Promise<StoredDescription> {
  const compiled = await inSandbox(workspace, "this API description", () =>
    workspace.sandbox.compileDescription(new Blob([document]).stream()),
  );
  if (compiled.status === "refused") {
    throw new ApiError(compiled.kind === "too_large" ? "too_large" : "invalid_request", compiled.message);
  }
  const label = (text: string): string => storableText(clip(text, LABEL_CHARS));
  const { title, version, operations, size, bytes } = compiled;
  const description = {
    id: newId(),
    title: label(title),
    version: label(version),
    operations,
    source,
    at: now(),
  };
  await workspace.files.put(descriptionPath(description), bytes.pipeThrough(new FixedLengthStream(size)));
  return description;
}

/** An integration's own reference is used if the system publishes none, or none that the integration looks for. */
function ownReference(service: ServiceRow): JsonObject | undefined {
  const { reference, specPaths } = integrationOf(service) ?? {};
  const { description, spec_path } = service;
  const isStoredWanted = description && (specPaths || spec_path || description.source === "uploaded");
  return isStoredWanted ? undefined : reference;
}

export function describe(service: ServiceRow): Pick<Service, "description" | "operations"> {
  const own = ownReference(service) as
    | { info: { title: string; version: string }; paths: Record<string, object> }
    | undefined;
  if (own) {
    const operations = Object.values(own.paths).flatMap(Object.keys).length;
    return { description: { ...own.info, source: "built_in" }, operations };
  }
  const { description } = service;
  return {
    description: description && omit(description, ["id", "operations"]),
    operations: description?.operations ?? 0,
  };
}

/** Gives `undefined` for a service with no description. */
async function consult<T>(
  workspace: Workspace,
  service: ServiceRow,
  ask: (ref: DescriptionRef) => Promise<Consulted<T>>,
): Promise<T | undefined> {
  const [document, { description }] = [ownReference(service), service];
  if (!document && !description) return undefined;
  const key = `${workspace.actor.tenantId}/${description?.id}`;
  const outcome = await inSandbox(workspace, "this API description", async () => {
    const first = await ask({ key, document });
    return first.status === "answered" || !description
      ? first
      : ask({ key, bytes: (await workspace.files.get(descriptionPath(description)))?.body });
  });
  if (outcome.status === "answered") return outcome.answer;
  throw new ApiError("conflict", "The service's description has just been replaced. Try again.");
}

export const searchDescription = (
  workspace: Workspace,
  service: ServiceRow,
  query: ReferenceQuery,
): Promise<string | undefined> =>
  consult(workspace, service, (ref) => workspace.sandbox.searchReference(ref, query));

export const outlineDescription = (
  workspace: Workspace,
  service: ServiceRow,
): Promise<string[] | undefined> => consult(workspace, service, (ref) => workspace.sandbox.outline(ref));

export async function checkRequest(
  workspace: Workspace,
  service: ServiceRow,
  request: RequestToCheck,
): Promise<CheckedRequest | undefined> {
  const checked = await consult(workspace, service, (ref) => workspace.sandbox.checkRequest(ref, request));
  if (!checked || checked.operation || !ownReference(service)) return checked;
  // Our own references are short, so what they leave out may well exist.
  return checked.methods.length > 0 ? { ...checked, problems: [] } : undefined;
}

export const plainReads = async (workspace: Workspace, service: ServiceRow): Promise<string[]> =>
  (await consult(workspace, service, (ref) => workspace.sandbox.plainReads(ref, basePathOf(service.url)))) ??
  [];
