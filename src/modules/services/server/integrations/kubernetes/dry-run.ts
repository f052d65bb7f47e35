// Has the API server try a write without storing it.

import { isPlainObject, pick } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { ApiError } from "../../../../../shared/errors.ts";
import { isUnder } from "../../../contract/url-scope.ts";
import { type ServiceReply, type ServiceRequest, withParam } from "../../http.ts";
import { merged } from "../../predicting/diff.ts";
import { Refusal, type Write } from "../../predicting/prediction.ts";
import { contentOf } from "../../reading/content.ts";
import { errorMessageOf } from "../../reading/failures.ts";

const STRATEGIC = "application/strategic-merge-patch+json";

export const withBody = (
  request: ServiceRequest,
  body: unknown,
  type = "application/json",
): ServiceRequest => ({
  ...request,
  headers: { ...request.headers, "content-type": type },
  body: JSON.stringify(body),
});

/** The update, to be taken only by the version that was read. */
export function conditionalUpdate({ request, body }: Write, resourceVersion: string): ServiceRequest {
  if (request.method === "PATCH" && Array.isArray(body)) {
    const precondition = { op: "replace", path: "/metadata/resourceVersion", value: resourceVersion };
    return withBody(request, [...body, precondition], "application/json-patch+json");
  }
  if (!isPlainObject(body))
    throw new Refusal("The body must be a JSON object, or for a PATCH a list of operations.");
  const conditional = merged(body, { metadata: { resourceVersion } });
  return withBody(request, conditional, request.method === "PATCH" ? STRATEGIC : undefined);
}

/** The server ignores a deletion's query once it has a body, so its options all go there. */
export function deleteOptions({ request: { url }, body }: Write, metadata: JsonObject): JsonObject {
  const {
    gracePeriodSeconds: grace,
    orphanDependents: orphan,
    propagationPolicy,
  } = Object.fromEntries(url.searchParams);
  return {
    gracePeriodSeconds: grace === undefined ? undefined : Number(grace),
    orphanDependents: orphan === undefined ? undefined : !/^(false|0)$/i.test(orphan),
    propagationPolicy,
    ...Object(body),
    preconditions: pick(metadata, ["uid", "resourceVersion"]),
  };
}

export const isConflict = (reply: ServiceReply): boolean =>
  reply.status === 409 && Object(contentOf(reply)).reason === "Conflict";

export interface Tried {
  /** As it is to be sent for real. */
  request: ServiceRequest;
  reply: ServiceReply;
}

export async function tryOut(write: Write, request: ServiceRequest): Promise<Tried> {
  const url = withParam(request.url, "dryRun", "All");
  // Otherwise a misspelt field is dropped without a word.
  if (request.method !== "DELETE") url.searchParams.set("fieldValidation", "Strict");
  const body =
    request.method === "DELETE"
      ? JSON.stringify({ ...JSON.parse(request.body ?? "{}"), dryRun: ["All"] })
      : request.body;
  const reply = await write.connection.dryRun({ ...request, url, body });
  // A custom resource has no rules for merging its lists.
  if (reply.status === 415 && request.headers?.["content-type"] === STRATEGIC) {
    const headers = { ...request.headers, "content-type": "application/merge-patch+json" };
    return tryOut(write, { ...request, headers });
  }
  return { request, reply };
}

/** Whether no earlier write of a plan can make this one pass. */
function isFinal({ request: { url }, earlier }: Write, status: number, message: string): boolean {
  if (status === 400 || message.includes("strict decoding error")) return true;
  const same = earlier.filter(
    ({ request }) => isUnder(request.url.pathname, url.pathname) && request.method !== "POST",
  );
  const mayMend = message.includes("is immutable")
    ? same.filter(({ request }) => request.method === "DELETE")
    : same;
  return status === 422 && mayMend.length === 0;
}

/** What the dry run gave, with the server's warnings. */
export function requirePassed(
  write: Write,
  { reply }: Tried,
  before?: unknown,
): { object: JsonObject; warnings: string[] } {
  const content = contentOf(reply);
  if (reply.ok && isPlainObject(content)) {
    const warnings = [...(reply.headers.get("warning") ?? "").matchAll(/299 - "((?:[^"\\]|\\.)*)"/g)];
    return {
      object: content,
      warnings: warnings.map(([, text = ""]) => `Kubernetes warns: ${text.replace(/\\(.)/g, "$1")}`),
    };
  }
  const { message } = Object(content);
  const reason = errorMessageOf(write.connection.service.name, {
    ...reply,
    text: message ? withoutPatch(message) : reply.text,
  });
  if (reply.status === 429) throw new ApiError("service_error", reason);
  throw new Refusal(reason, { before, allowsForEarlier: isFinal(write, reply.status, String(message)) });
}

/** A strict check quotes the whole patched object before it names the field. */
const withoutPatch = (message: string): string => /strict decoding error.*/s.exec(message)?.[0] ?? message;
