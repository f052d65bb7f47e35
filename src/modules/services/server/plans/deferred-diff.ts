// The diff of a write whose target an earlier write of the plan changes. Its dry run met the present state instead.

import type { FieldChange } from "../../../../shared/approvals.ts";
import { differences, overlap, valueAt } from "../predicting/diff.ts";
import type { ResolvedCall } from "../resolve.ts";
import type { Footprint } from "./dependencies.ts";

export const SHOWN_AS_SENT =
  "An earlier write changes the same thing, so this shows what is sent and not all that it will do.";

/** Gives nothing if the dry run's own diff still holds. */
export function diffAfter(
  sharing: Footprint[],
  { action, changes }: Footprint,
  { request, body }: ResolvedCall,
  before: unknown,
): FieldChange[] | undefined {
  const earlier = sharing.flatMap((other) => other.changes);
  if (earlier.length === 0) return undefined;
  const left = new Map(earlier.map(({ field, after }) => [field, after]));
  if (action === "delete")
    return changes.map((change) =>
      left.has(change.field) ? { ...change, before: left.get(change.field) } : change,
    );

  const pending = changes.filter(({ known_after }) => known_after);
  const sent = differences(undefined, body).filter(
    ({ field }) => !pending.some((each) => overlap(each.field, field)),
  );
  const meets = ({ field }: FieldChange): boolean => earlier.some((each) => overlap(each.field, field));
  if (request.method !== "PUT" && ![...changes, ...sent].some(meets)) return undefined;
  const isPlain = (value: unknown): boolean => typeof value !== "object" || value === null;
  return [...sent, ...pending].map((change) => {
    const { field, after } = change;
    const was = left.has(field) ? left.get(field) : meets(change) ? undefined : valueAt(before, field);
    // A list that is sent may be merged into the one that is there.
    return { ...change, before: isPlain(after) ? was : undefined };
  });
}
