import { isEqual, isPlainObject, omitBy, pick, pickBy } from "es-toolkit";
import type { JsonObject } from "../../../../../../shared/common.ts";
import type { Reply } from "../../../integration.ts";
import type { Observed, Prediction } from "../../../predicting/prediction.ts";
import { observeAt } from "../../../predicting/targets.ts";
import { type RepoWrite, urlIn } from "./repo-write.ts";

export const defined = (fields: JsonObject): JsonObject => omitBy(fields, (value) => value === undefined);

/** In UTC, and without the fraction of a second that Gitea drops. */
export const momentOf = (time: string | null | undefined): string | null =>
  time && Date.parse(time) > 0 ? `${new Date(time).toISOString().slice(0, 19)}Z` : null;

/** The earlier values of the fields that a write has changed. */
export const valuesToRestore = (before: JsonObject, { state }: Observed): JsonObject =>
  pickBy(before, (value, field) => !isEqual(value, Object(state)[field]));

export const readBack = <T>(call: RepoWrite, rest: string, stateOf: (record: T) => unknown) =>
  observeAt(call.write, urlIn(call, rest), (record) => stateOf(record as T));

/** The states of a write that sets some fields of the record at `rest`. */
export function setting<T>(
  call: RepoWrite,
  rest: string,
  record: T,
  stateOf: (record: T) => JsonObject,
  values: JsonObject,
): Pick<Prediction, "action" | "whole" | "observe"> & { before: JsonObject; after: JsonObject } {
  const set = defined(values);
  const touched = (each: T): JsonObject => {
    const state = stateOf(each);
    return pick(state, [...Object.keys(set), ...call.pending.filter((field) => field in state)]);
  };
  const before = touched(record);
  return {
    action: "update",
    before,
    after: { ...before, ...set },
    whole: record,
    observe: () => readBack(call, rest, touched),
  };
}

export const idIn = (record: unknown, field = "id"): number | undefined =>
  isPlainObject(record) && typeof record[field] === "number" ? record[field] : undefined;

/** The states of a write that adds a record to `collection`, and its undo by deleting that. */
export function creating<T>(
  call: RepoWrite,
  collection: string,
  stateOf: (record: T) => JsonObject,
  after: JsonObject,
  key = "id",
): Pick<Prediction, "action" | "before" | "after" | "observe" | "canUndo" | "invert"> {
  return {
    action: "create",
    before: undefined,
    after,
    async observe(reply: Reply | undefined) {
      const id = idIn(reply?.content, key);
      return id === undefined ? undefined : readBack(call, `${collection}/${id}`, stateOf);
    },
    canUndo: true,
    invert: ({ url }) => url && { method: "DELETE", path: url.pathname },
  };
}

export const deleting = <T>(
  call: RepoWrite,
  rest: string,
  record: T,
  stateOf: (record: T) => JsonObject,
): Pick<Prediction, "action" | "whole" | "after" | "observe"> & { before: JsonObject } => ({
  action: "delete",
  before: stateOf(record),
  after: undefined,
  whole: record,
  observe: () => readBack(call, rest, stateOf),
});
