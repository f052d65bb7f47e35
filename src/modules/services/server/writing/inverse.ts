import { isPlainObject } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { holdsPlaceholder } from "../../../../shared/secrets/index.ts";
import type { ApiCall } from "../api-call.ts";
import { hasTarget, type ResolvedCall, resolveCall } from "../resolve.ts";
import { asWritten } from "./diff.ts";
import { fieldsWritten, type Target, type TargetState, valueIn } from "./targets.ts";

interface WriteOutcome {
  resolved: ResolvedCall;
  targets: Target[];
  before: TargetState[];
  after: TargetState[];
  /** Where the thing that a POST made was read back from. */
  created: URL | undefined;
}

const isKnown = (value: unknown): boolean =>
  value !== undefined && (typeof value !== "object" || value === null || Object.values(value).every(isKnown));

/** The POST that would recreate a deleted resource under a new id, if the description lists its writable fields. */
async function recreation(
  workspace: Workspace,
  { resolved: { service, request }, before }: WriteOutcome,
): Promise<ApiCall | undefined> {
  const [deleted, another] = before.map(valueIn);
  if (!isPlainObject(deleted) || another || request.body) return undefined;
  const call = {
    service: service.name,
    method: "POST",
    path: request.url.pathname.replace(/\/[^/]+(\/?)$/, "$1"),
  } as const;
  const writable = (await resolveCall(workspace, service, call)).checked?.operation?.writableFields ?? [];
  const body: JsonObject = Object.fromEntries(
    writable.flatMap((field) =>
      deleted[field] == null ? [] : [[field, asWritten(deleted[field], undefined)]],
    ),
  );
  return Object.keys(body).length > 0 ? { ...call, body } : undefined;
}

async function candidate(workspace: Workspace, outcome: WriteOutcome): Promise<ApiCall | undefined> {
  const { resolved, targets, before, after, created } = outcome;
  const { method, url } = resolved.request;
  const at = (where: URL) => ({ service: resolved.service.name, path: where.pathname + where.search });
  if (!hasTarget(resolved)) return created && { ...at(created), method: "DELETE" };
  if (method === "DELETE") return recreation(workspace, outcome);
  if (method === "PUT" && created) return { ...at(url), method: "DELETE" };

  const bodies = targets.map((target, index) => fieldsWritten(resolved, target, valueIn(before[index])));
  if (!bodies.every(isKnown)) return undefined;
  const same = method as "PUT" | "PATCH";
  if (targets[0]?.label) return { ...at(url), method: same, body: bodies };
  // A rename changes the target's URL. The read-back followed any redirect, so use the URL that it ended at.
  const [now] = after;
  return now?.state === "found" ? { ...at(now.url), method: same, body: bodies[0] } : undefined;
}

/** The request that would undo the write, if there is one that is valid by the description. */
export async function inverseOf(workspace: Workspace, outcome: WriteOutcome): Promise<ApiCall | undefined> {
  const call = await candidate(workspace, outcome);
  // The service's own credential is redacted in replies, and an undo must not write the placeholder back.
  if (!call || holdsPlaceholder(call)) return undefined;
  const { checked } = await resolveCall(workspace, outcome.resolved.service, call);
  return checked?.problems.length ? undefined : call;
}
