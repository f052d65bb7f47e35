import { isPlainObject, zipObject } from "es-toolkit";
import type { JsonObject } from "../../../../shared/common.ts";
import { plural } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { kindInCollection, titleOf } from "./names.ts";
import { type Observed, type Prediction, Refusal, type Write } from "./prediction.ts";
import { pathOf } from "./targets.ts";

/** The records of a body that is a list of them, each with its id. */
export function bulkItems({ body }: Write): JsonObject[] | undefined {
  const isBulk =
    Array.isArray(body) && body.length > 0 && body.every((item) => isPlainObject(item) && "id" in item);
  if (!isBulk) return undefined;
  if (body.length > SERVICE_LIMITS.targetsPerWrite)
    throw new Refusal(
      `One write may change ${SERVICE_LIMITS.targetsPerWrite} things at most. Use a plan, with a write for each.`,
    );
  return body;
}

/** One prediction for a write to several records. Each one's fields have its key in front. */
export function together(write: Write, keys: string[], parts: Prediction[]): Prediction {
  const { method, url } = write.request;
  const byKey = (values: unknown[]): JsonObject => zipObject(keys, values);
  const stuck = parts.find(({ canUndo }) => canUndo !== true);
  const canUndo = method !== "DELETE" && !stuck;
  const names = parts.map(({ whole }, index) => titleOf(whole) ?? `#${keys[index]}`);
  return {
    action: method === "DELETE" ? "delete" : "update",
    kind: "batch",
    name: `of ${plural(parts.length, kindInCollection(write.path))}: ${names.join(", ")}`,
    before: byKey(parts.map(({ before }) => before)),
    after: method === "DELETE" ? undefined : byKey(parts.map(({ after }) => after)),
    whole: parts.map(({ whole }) => whole),
    unread: parts.find(({ unread }) => unread)?.unread,
    reads: byKey(parts.map(({ reads }) => reads)),
    unchecked: [...new Set(parts.flatMap(({ unchecked = [] }) => unchecked))],
    async observe() {
      const seen: (Observed | undefined)[] = [];
      for (const part of parts) seen.push(await part.observe(undefined));
      if (seen.includes(undefined)) return undefined;
      const states = seen.map((each) => each?.state);
      const isGone = states.every((state) => state === undefined);
      return { state: isGone ? undefined : byKey(states), whole: seen.map((each) => each?.whole) };
    },
    canUndo,
    undoNote: canUndo
      ? undefined
      : (stuck?.undoNote ?? "Records that are deleted together are not made again."),
    invert({ state }) {
      const bodies = parts.map(
        (part, index) => part.invert?.({ state: Object(state)[keys[index] ?? ""] })?.body,
      );
      const body = (write.body as JsonObject[]).map(({ id }, index) => ({ id, ...Object(bodies[index]) }));
      return { method: "PATCH", path: pathOf(url), body };
    },
  };
}
