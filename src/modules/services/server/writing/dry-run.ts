import type { Prepared } from "../../../../core/engine/tool.ts";
import { inSeconds, newId } from "../../../../core/platform/ids.ts";
import type { FieldChange, Proposal } from "../../../../shared/approvals.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../../shared/limits.ts";
import { hideInUrl } from "../../../../shared/secrets/index.ts";
import { byteLength } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { mountedPath } from "../address.ts";
import { type Prediction, Refusal } from "../predicting/prediction.ts";
import type { ResolvedCall } from "../resolve.ts";
import { type Basis, marksOf, requestDigest, touchedBy } from "./drift.ts";
import { predictedDiff, targetOf, withoutBlanks } from "./predict.ts";
import { shownDiff } from "./shown-diff.ts";

export const dryRunFailed = (why: string): ApiError =>
  new ApiError("invalid_request", `The dry run failed, so nobody was asked and nothing was sent. ${why}`);

export function rethrowRefusal(error: unknown): never {
  throw error instanceof Refusal ? dryRunFailed(error.message) : error;
}

/** Not for an undo, whose values came from the service. A description may well forbid a null that the service gives. */
export function requireValid({ request, checked }: ResolvedCall): void {
  if (byteLength(request.body ?? "") > SERVICE_LIMITS.writeBodyBytes)
    throw new Refusal(`The body is larger than the limit of ${formatBytes(SERVICE_LIMITS.writeBodyBytes)}.`);
  if (checked && checked.problems.length > 0) throw new Refusal(checked.problems.join(" "));
}

export type Review = Required<Pick<Proposal, "target" | "action">> & { can_undo: boolean | null } & Pick<
    Proposal,
    "service" | "method" | "url" | "summary" | "diff" | "unchecked" | "undo_note"
  >;

/** One write as an approver sees it. */
export function reviewOf(
  resolved: ResolvedCall,
  prediction: Prediction,
  changes: FieldChange[] = predictedDiff(prediction),
): Review {
  const { service, integration, request, checked, body, isDescribed } = resolved;
  const { method, url } = prediction.request ?? request;
  const { diff, isWhole } = shownDiff(withoutBlanks(changes, prediction, body), url, prediction.inWords);
  const unchecked = [
    ...(checked?.operation && !prediction.hasCheckedBody ? checked.doubts : []),
    !checked?.operation &&
      isDescribed &&
      "The service has no API description of this request, so it was not checked against one.",
    ...(prediction.unchecked ?? []),
    integration?.caution?.(mountedPath(service.url, request.url)),
    !isWhole && "The diff is too long to show whole. The arguments have the whole request.",
  ];
  return {
    service: service.name,
    method,
    url: hideInUrl(url.href),
    summary: checked?.operation?.summary ?? "",
    target: targetOf(prediction),
    action: prediction.action,
    diff,
    unchecked: unchecked.filter((text) => typeof text === "string"),
    can_undo: prediction.canUndo,
    undo_note: prediction.undoNote,
  };
}

export const basisOf = (resolved: ResolvedCall, prediction: Prediction): Basis => ({
  request: requestDigest(resolved),
  now: resolved.now,
  canUndo: prediction.canUndo,
  touched: prediction.unread ? undefined : touchedBy(prediction),
});

export const approvalDeadline = (): string => inSeconds(LIMITS.approvalMs / 1000);

/** The proposal for one write. After an edit it is held to `earlier`, which is the state that the approver saw. */
export function proposalOf(resolved: ResolvedCall, prediction: Prediction, earlier?: Basis): Prepared {
  const { href } = resolved.request.url;
  const seen = earlier?.marks?.[href];
  const marks = prediction.before === undefined ? {} : { [href]: seen ?? marksOf(prediction) };
  return {
    proposal: { id: newId(), ...reviewOf(resolved, prediction), expires_at: approvalDeadline() },
    basis: { ...basisOf(resolved, prediction), ...(seen && { touched: undefined }), marks },
  };
}
