import { isPlainObject, mapValues } from "es-toolkit";
import { canonicalDigest } from "../../../../core/platform/secrets.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import type { Connection } from "../connection.ts";
import { contentOf } from "../reading/content.ts";
import { listIn } from "../reading/lists.ts";
import { hasTarget, type ResolvedCall } from "../resolve.ts";
import { asWritten, differences } from "./diff.ts";

/** One thing that a write changes. */
export interface Target {
  url: URL;
  /** The part of the request's body that applies to it. */
  written: unknown;
  /** Goes before its fields in a diff, when the write has several targets. */
  label: string;
}

export type TargetState =
  | { state: "found"; url: URL; value: unknown; etag: string | null }
  | { state: "absent" }
  | { state: "unreadable"; why: string };

export const valueIn = (reading: TargetState | undefined): unknown =>
  reading?.state === "found" ? reading.value : undefined;

export function childOf(collection: URL, id: unknown): URL {
  const { pathname } = collection;
  const segment = encodeURIComponent(String(id));
  return new URL(
    collection.origin + (pathname.endsWith("/") ? `${pathname}${segment}/` : `${pathname}/${segment}`),
  );
}

/**
 * The resources that a write changes. A bulk write has one for each id, but a PUT of a list replaces the list, except
 * in NetBox.
 */
export function targetsOf(resolved: ResolvedCall): Target[] {
  if (!hasTarget(resolved)) return [];
  const { service, body } = resolved;
  const { method, url } = resolved.request;
  const isBulk =
    (method !== "PUT" || service.preset === "netbox") &&
    Array.isArray(body) &&
    body.length > 0 &&
    body.every((item) => isPlainObject(item) && "id" in item);
  if (!isBulk) return [{ url, written: body, label: "" }];
  if (body.length > SERVICE_LIMITS.targetsPerWrite) {
    throw new ApiError(
      "invalid_request",
      `One write may change ${SERVICE_LIMITS.targetsPerWrite} things at most. Split it.`,
    );
  }
  return body.map((item: JsonObject) => ({
    url: childOf(url, item.id),
    written: item,
    label: String(item.id),
  }));
}

export async function readTarget(connection: Connection, url: URL): Promise<TargetState> {
  try {
    const reply = await connection.read({ method: "GET", url });
    if (reply.ok)
      return { state: "found", url: reply.url, value: contentOf(reply), etag: reply.headers.get("etag") };
    return reply.status === 404 || reply.status === 410
      ? { state: "absent" }
      : { state: "unreadable", why: `It answered HTTP ${reply.status}.` };
  } catch (error) {
    if (!isApiError(error)) throw error;
    return { state: "unreadable", why: error.message };
  }
}

const MAX_DIGESTED_FIELDS = 200;

/** A short digest of each field, which is enough to say later which have changed. */
export type FieldDigests = Record<string, string>;

export function fieldDigests(reading: TargetState): FieldDigests {
  if (reading.state !== "found") return { "(exists)": reading.state };
  const { value } = reading;
  const fields =
    isPlainObject(value) && Object.keys(value).length <= MAX_DIGESTED_FIELDS ? value : { "(content)": value };
  return mapValues(fields, (field) => canonicalDigest(field).slice(0, 16));
}

/** The values in `read` of the fields that a write sets. A PUT also sets the fields that it leaves out. */
export function fieldsWritten(
  { request, checked }: ResolvedCall,
  { written }: Target,
  read: unknown,
): unknown {
  if (request.method === "DELETE") return read;
  if (Array.isArray(written))
    return asWritten(listIn({ headers: new Headers(), content: read })?.items ?? read, written);
  if (!isPlainObject(read) || !isPlainObject(written)) return read;
  const writable = checked?.operation?.writableFields ?? Object.keys(read).filter((field) => field !== "id");
  const leftOut =
    request.method === "PUT" ? writable.filter((field) => field in read && !(field in written)) : [];
  return {
    ...Object.fromEntries(leftOut.map((field) => [field, asWritten(read[field], undefined)])),
    ...mapValues(written, (value, field) => asWritten(read[field], value)),
  };
}

export function proposedDiff(resolved: ResolvedCall, target: Target, before: TargetState): FieldChange[] {
  const after = resolved.request.method === "DELETE" ? undefined : target.written;
  return differences(fieldsWritten(resolved, target, valueIn(before)), after, target.label);
}
