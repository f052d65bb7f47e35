import type { Prepared } from "../../../../core/engine/tool.ts";
import { inSeconds, newId } from "../../../../core/platform/ids.ts";
import { canonicalDigest } from "../../../../core/platform/secrets.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../../shared/limits.ts";
import { hideInData, hideInUrl } from "../../../../shared/secrets/index.ts";
import { byteLength } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { mountedPath } from "../address.ts";
import type { Connection } from "../connection.ts";
import { hasTarget, type ResolvedCall } from "../resolve.ts";
import { differences, shownDiff } from "./diff.ts";
import {
  type FieldDigests,
  fieldDigests,
  proposedDiff,
  readTarget,
  type TargetState,
  targetsOf,
} from "./targets.ts";

export type Basis = {
  /** A digest of the request, so that what is sent is what was approved. */
  request: string;
  /** The moment that its relative times count from. */
  now?: number;
  /** By URL, for each target that could be read. */
  marks: Record<string, FieldDigests>;
};

export const requestDigest = ({ service, request: { method, url, headers, body } }: ResolvedCall): string =>
  canonicalDigest([method, url.href, headers ?? null, body ?? null, service.connector?.id ?? null]);

const failed = (why: string): ApiError =>
  new ApiError("invalid_request", `The dry run failed, so nobody was asked and nothing was sent. ${why}`);

/** A parameter that is given twice shows both, since servers differ in which they take. */
function sentParams({ searchParams }: URL): object | undefined {
  const params = [...searchParams.keys()].map((name) => [name, searchParams.getAll(name).join("\n")]);
  return params.length > 0 ? hideInData(Object.fromEntries(params)) : undefined;
}

function uncheckedParts(resolved: ResolvedCall): string[] {
  const { service, integration, request, checked } = resolved;
  const caution = integration?.caution?.(mountedPath(service.url, request.url));
  return [
    ...(checked?.operation
      ? checked.doubts
      : ["The service has no API description of this request, so it was not checked against one."]),
    ...(hasTarget(resolved)
      ? []
      : [
          `A ${request.method} has no target to read, so the diff shows what is sent and not what it will do.`,
        ]),
    ...(caution ? [caution] : []),
  ];
}

/** Services have no dry run, so this simulates one: it checks the request, reads its targets and works out the diff. */
export async function dryRun(
  connection: Connection,
  resolved: ResolvedCall,
  earlier: Basis | undefined,
): Promise<Prepared & { changes: FieldChange[] }> {
  const { service, request, checked } = resolved;
  if (byteLength(request.body ?? "") > SERVICE_LIMITS.writeBodyBytes)
    throw failed(`The body is larger than the limit of ${formatBytes(SERVICE_LIMITS.writeBodyBytes)}.`);
  if (checked && checked.problems.length > 0) throw failed(checked.problems.join(" "));

  const unchecked = uncheckedParts(resolved);
  const changes = hasTarget(resolved) ? [] : differences(undefined, resolved.body ?? sentParams(request.url));
  const basis: Basis = { request: requestDigest(resolved), now: resolved.now, marks: {} };
  for (const target of targetsOf(resolved)) {
    const { pathname, href } = target.url;
    const hasGet = checked?.methods.includes("GET");
    const before: TargetState =
      hasGet === false
        ? { state: "unreadable", why: "The API has no GET there." }
        : await readTarget(connection, target.url);
    if (before.state === "found" && before.url.pathname !== pathname)
      throw failed(
        `${pathname} redirects to ${before.url.pathname}, and a write follows no redirect. Use that path.`,
      );
    // Without a description, a 404 may only mean that the path has no GET.
    if (before.state === "absent" && hasGet && request.method !== "PUT")
      throw failed(`${pathname} does not exist.`);
    if (before.state === "absent" && !hasGet)
      unchecked.push(`${pathname} was not found when read, so its present state is not known.`);
    if (before.state === "unreadable")
      unchecked.push(`${pathname} could not be read, so its present state is not known. ${before.why}`);
    // After an edit, keep the first dry run's digests, because that is the state that the approver saw.
    else basis.marks[href] = earlier?.marks[href] ?? fieldDigests(before);
    changes.push(...proposedDiff(resolved, target, before));
  }

  if (request.method === "PATCH" && changes.some(({ after }) => after === undefined)) {
    unchecked.push("Inner fields that the request leaves out are shown as removed. Some services keep them.");
  }
  const { diff, isWhole } = shownDiff(changes, request.url);
  if (!isWhole) unchecked.push("The diff is too long to show whole. The arguments have the whole request.");
  const proposal = {
    id: newId(),
    service: service.name,
    method: request.method,
    url: hideInUrl(request.url.href),
    summary: checked?.operation?.summary ?? "",
    diff,
    unchecked,
    expires_at: inSeconds(LIMITS.approvalMs / 1000),
  };
  return { proposal, basis, changes };
}
