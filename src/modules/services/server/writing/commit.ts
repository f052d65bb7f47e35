import { isPlainObject, union } from "es-toolkit";
import type { Commitment, ToolContext } from "../../../../core/engine/tool.ts";
import { logError } from "../../../../core/platform/log.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { hideInData } from "../../../../shared/secrets/index.ts";
import type { Change } from "../../contract/changes.ts";
import { isUnder, isWithin } from "../../contract/url-scope.ts";
import type { ApiCall } from "../api-call.ts";
import { type Connection, connect } from "../connection.ts";
import { forgetLogin } from "../credentials.ts";
import type { ServiceReply } from "../http.ts";
import { contentOf } from "../reading/content.ts";
import { errorMessageOf } from "../reading/failures.ts";
import { tableBuilder } from "../reading/table.ts";
import { hasTarget, type ResolvedCall } from "../resolve.ts";
import { beginChange, endChange } from "./change-log.ts";
import { differences, shownDiff } from "./diff.ts";
import { type Basis, requestDigest } from "./dry-run.ts";
import { inverseOf } from "./inverse.ts";
import {
  childOf,
  type FieldDigests,
  fieldDigests,
  fieldsWritten,
  readTarget,
  type Target,
  type TargetState,
  targetsOf,
  valueIn,
} from "./targets.ts";

const notSent = (why: string): ApiError => new ApiError("conflict", `Nothing was sent: ${why}`);

const changedFields = (a: FieldDigests, b: FieldDigests): string[] =>
  union(Object.keys(a), Object.keys(b)).filter((field) => a[field] !== b[field]);

/** Reads a target, and throws if it has changed since the dry run that was approved. */
async function requireNoDrift(
  connection: Connection,
  { url, written }: Target,
  approved: FieldDigests | undefined,
): Promise<TargetState> {
  if (!approved) return { state: "unreadable", why: "" };
  const reading = await readTarget(connection, url);
  if (reading.state === "unreadable")
    throw notSent(`${url.pathname} could not be read to see whether it has changed. ${reading.why}`);
  let drifted = changedFields(approved, fieldDigests(reading));
  if (drifted.length > 0) {
    // Ignore fields that differ on every read, such as a request id, unless the write sets them.
    const again = await readTarget(connection, url);
    const volatile =
      again.state === "found" && reading.state === "found"
        ? changedFields(fieldDigests(reading), fieldDigests(again))
        : [];
    drifted = drifted.filter(
      (field) =>
        !volatile.includes(field) || field === "(content)" || (isPlainObject(written) && field in written),
    );
  }
  if (drifted.length === 0) return reading;
  const what = reading.state === "absent" ? "it is gone" : drifted.slice(0, 20).join(", ");
  throw notSent(
    `${url.pathname} has changed since the diff was approved (${what}). Read it again, and propose anew if the write is still wanted.`,
  );
}

/**
 * Finds the resource that a POST created. Its URL may use an id, a number or a name, so each candidate is read and its
 * id compared.
 */
async function findCreated(
  connection: Connection,
  reply: ServiceReply,
): Promise<{ url: URL; reading: TargetState } | undefined> {
  const made = contentOf(reply);
  const fields = isPlainObject(made) ? made : {};
  // The reply's own `url` field is not used, because some services put the parent's URL there.
  const stated = reply.status === 201 ? [reply.headers.get("location")] : [];
  const places = [
    ...stated.flatMap((link) =>
      typeof link === "string" && link ? (URL.parse(link, reply.url.href) ?? []) : [],
    ),
    ...["id", "number", "name"].flatMap((field) =>
      fields.id === undefined || fields[field] == null ? [] : childOf(reply.url, fields[field]),
    ),
  ];
  for (const url of places.filter(
    (place) =>
      isWithin(connection.service.url, place) &&
      !isUnder(reply.url.pathname, place.pathname.replace(/\/$/, "")),
  )) {
    const reading = await readTarget(connection, url);
    const there = valueIn(reading);
    if (isPlainObject(there) && (fields.id === undefined || there.id === fields.id)) return { url, reading };
  }
  return undefined;
}

/** A gateway's error or a "see other" can follow a write that went through. */
const verdictOn = ({ ok, status }: ServiceReply): Change["status"] =>
  ok ? "applied" : status >= 500 || status === 302 || status === 303 ? "unknown" : "failed";

interface ReadBack {
  after: TargetState[];
  created?: URL;
  /** Absent if the targets could not be read back. */
  diff?: FieldChange[];
}

async function readBack(
  connection: Connection,
  resolved: ResolvedCall,
  before: TargetState[],
  reply: ServiceReply | undefined,
): Promise<ReadBack> {
  if (!hasTarget(resolved)) {
    const made =
      reply?.ok && resolved.request.method === "POST" ? await findCreated(connection, reply) : undefined;
    if (!made) return { after: [] };
    const written = fieldsWritten(
      resolved,
      { url: made.url, written: resolved.body, label: "" },
      valueIn(made.reading),
    );
    return {
      after: [made.reading],
      created: reply?.status === 201 ? made.url : undefined,
      diff: differences(undefined, written),
    };
  }
  const after: TargetState[] = [];
  const diff: FieldChange[] = [];
  for (const [index, target] of targetsOf(resolved).entries()) {
    const reading =
      before[index]?.state === "unreadable"
        ? (before[index] as TargetState)
        : await readTarget(connection, target.url);
    const [was, is] = [before[index], reading].map((each) => fieldsWritten(resolved, target, valueIn(each)));
    after.push(reading);
    diff.push(...differences(was, is, target.label));
  }
  const wasRead = after.every(
    ({ state }, index) => state === "found" || (state === "absent" && before[index]?.state === "found"),
  );
  const isNew = before[0]?.state === "absent" && after[0]?.state === "found";
  return { after, diff: wasRead ? diff : undefined, created: isNew ? resolved.request.url : undefined };
}

/** Sends an approved write, at most once, and reads back what it did. */
export async function commitWrite(
  context: ToolContext,
  call: ApiCall,
  resolved: ResolvedCall,
  commitment: Commitment,
): Promise<JsonObject> {
  const { service, request } = resolved;
  const basis = commitment.basis as Basis;
  if (basis.request !== requestDigest(resolved))
    throw notSent(
      `the address, connector or description of ${service.name} has changed since the approval. Propose it again.`,
    );

  // A write cannot be retried after a 401, so log in afresh. No signal is passed, so that a cancel does not stop the
  // read-back.
  forgetLogin(service);
  const connection = await connect(context, service);
  const targets = targetsOf(resolved);
  const before: TargetState[] = [];
  for (const target of targets)
    before.push(await requireNoDrift(connection, target, basis.marks[target.url.href]));
  const etag =
    resolved.integration?.checksEtags && !targets[0]?.label && before[0]?.state === "found" && before[0].etag;

  const change_id = await beginChange(context, resolved, commitment, before);
  let reply: ServiceReply | undefined;
  let status: Change["status"] = "failed";
  let reason: string | undefined;
  try {
    commitment.recordIntent();
    reply = await connection.send({
      ...request,
      headers: { ...request.headers, ...(etag && { "if-match": etag }) },
    });
    status = verdictOn(reply);
    reason = reply.ok ? undefined : errorMessageOf(service.name, reply);
  } catch (error) {
    // With any other error, the request was never sent.
    if (isApiError(error) && (error.code === "service_error" || error.code === "too_large"))
      status = "unknown";
    reason = isApiError(error) ? error.message : "The run was cancelled before the request was sent.";
  }

  // From here on our own errors are only logged, so that a write that succeeded is not reported as failed.
  const logFailure = (error: unknown): undefined =>
    void logError("change_not_recorded", error, { change_id });
  const readback =
    status === "failed" ? undefined : await readBack(connection, resolved, before, reply).catch(logFailure);
  const inverse =
    status === "applied"
      ? await inverseOf(context, {
          resolved,
          targets,
          before,
          after: readback?.after ?? [],
          created: readback?.created,
        }).catch(logFailure)
      : undefined;
  const changed = readback?.diff && shownDiff(readback.diff, request.url).diff;
  const http_status = reply?.status;
  await endChange(context, resolved, commitment, {
    status,
    http_status,
    call,
    before,
    after: readback?.after ?? [],
    changed: readback?.diff,
    inverse,
  }).catch(logFailure);

  if (status === "unknown")
    reason = `Outcome unknown, and the request was not sent again. ${reason} Check whether it took effect before retrying.`;
  if (!reply?.ok) return { status: "error", reason, http_status, change_id, changed };
  const data = hideInData(contentOf(reply), request.url.pathname);
  const table = tableBuilder();
  table.add(data);
  const result_id = await context.results.save(table.finish()).catch(logFailure);
  return {
    http_status,
    complete: true,
    change_id,
    changed: changed ?? "The target could not be read back.",
    can_undo: inverse !== undefined,
    result_id,
    data,
  };
}
