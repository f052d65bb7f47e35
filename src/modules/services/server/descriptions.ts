import { storableText } from "../../../core/platform/database.ts";
import { newId, now } from "../../../core/platform/ids.ts";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import { clip } from "../../../shared/text.ts";
import type {
  CheckedRequest,
  Consulted,
  DescriptionRef,
  ReferenceQuery,
  RequestToCheck,
} from "../contract/descriptions.ts";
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

async function consult<T>(
  workspace: Workspace,
  description: StoredDescription,
  ask: (ref: DescriptionRef) => Promise<Consulted<T>>,
): Promise<T> {
  const key = `${workspace.actor.tenantId}/${description.id}`;
  const outcome = await inSandbox(workspace, "this API description", async () => {
    const cached = await ask({ key });
    return cached.status === "answered"
      ? cached
      : ask({ key, bytes: (await workspace.files.get(descriptionPath(description)))?.body });
  });
  if (outcome.status === "answered") return outcome.answer;
  throw new ApiError("conflict", "The service's description has just been replaced. Try again.");
}

export async function searchReference(
  workspace: Workspace,
  { name, description }: ServiceRow,
  query: ReferenceQuery,
): Promise<string> {
  if (!description)
    return `${name} has no API description, so there is no reference. Requests to it still work, and an admin can upload one.`;
  return consult(workspace, description, (ref) => workspace.sandbox.searchReference(ref, query));
}

export function checkRequest(
  workspace: Workspace,
  description: StoredDescription,
  request: RequestToCheck,
): Promise<CheckedRequest> {
  return consult(workspace, description, (ref) => workspace.sandbox.checkRequest(ref, request));
}
