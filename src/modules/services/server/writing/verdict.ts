// A status is a claim, so a write is `applied` only if a read-back or its reply shows it.

import { isEqual } from "es-toolkit";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { hideInData } from "../../../../shared/secrets/index.ts";
import { clip } from "../../../../shared/text.ts";
import type { ChangeStatus } from "../../contract/changes.ts";
import type { Reply } from "../integration.ts";
import { valueAt } from "../predicting/diff.ts";
import type { Observed, Prediction } from "../predicting/prediction.ts";
import { compareValues, type Likeness, tidied } from "../predicting/values.ts";
import { predictedDiff } from "./predict.ts";

const VALUE_CHARS = 100;
const FIELDS_NAMED = 5;

export interface Verdict {
  status: ChangeStatus;
  reason?: string;
  /** The service said that it was done, and the target shows something else. */
  isContradicted?: boolean;
}

const inBrief = (value: unknown): string => clip(JSON.stringify(value) ?? "absent", VALUE_CHARS);

/** Each predicted field that compares in this way, with the value that was observed as `before`. */
function fieldsThatAre(likeness: Likeness, prediction: Prediction, { state }: Observed): FieldChange[] {
  return predictedDiff(prediction).flatMap(({ field, before, after }) => {
    const now = valueAt(state, field);
    // A service may sort a list, or change the letter case. That counts only if the value has changed at all.
    const isTidied =
      !isEqual(now, before) && now !== undefined && compareValues(tidied(after), tidied(now)) === "same";
    return (isTidied ? "same" : compareValues(after, now)) === likeness ? { field, before: now, after } : [];
  });
}

/** Whether a read-back alone shows that a write took effect. */
export const showsEffect = (prediction: Prediction, observed: Observed | undefined): boolean =>
  observed !== undefined &&
  predictedDiff(prediction).length > 0 &&
  fieldsThatAre("same", prediction, observed).length === predictedDiff(prediction).length;

/** For a write that the service accepted. */
export function verdictOn(
  name: string,
  reply: Reply,
  prediction: Prediction,
  observed: Observed | undefined,
): Verdict {
  const { action } = prediction;
  const isQueued = reply.status === 202;
  const unverified = (why: string, isContradicted = false): Verdict => ({
    status: "unverified",
    reason: `${name} answered HTTP ${reply.status}, but ${why}.${isQueued ? " It may take effect later." : ""}`,
    isContradicted: isContradicted && !isQueued,
  });
  if (!observed) {
    const isCreated = reply.status === 201 && prediction.before === undefined && action !== "delete";
    return isCreated ? { status: "applied" } : unverified("nothing could be read that shows the change");
  }
  if (observed.pending) return unverified(observed.pending);
  if (action === "delete")
    return observed.state === undefined ? { status: "applied" } : unverified("it is still there", true);
  if (observed.state === undefined) return unverified("it is not there", true);

  const different = hideInData(fieldsThatAre("different", prediction, observed), reply.url.pathname)
    .slice(0, FIELDS_NAMED)
    .map(({ field, before, after }) => `${field} is ${inBrief(before)} and not ${inBrief(after)}`);
  if (different.length > 0) return unverified(different.join("; "), true);
  // That a new thing exists is evidence enough, even if it has a field that is never read, such as a password.
  const unseen = action === "update" ? fieldsThatAre("unseen", prediction, observed) : [];
  if (unseen.length === 0) return { status: "applied" };
  return unverified(`it does not give back ${unseen.map(({ field }) => field).join(", ")}`);
}
