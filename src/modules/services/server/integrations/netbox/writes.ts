import { isEqual, isPlainObject, pickBy, uniq } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { bulkItems, together } from "../../predicting/bulk.ts";
import { differences, isBlank, isWithinField } from "../../predicting/diff.ts";
import { predictGenerally } from "../../predicting/general.ts";
import { nounOf } from "../../predicting/names.ts";
import { type Prediction, Refusal, type Write } from "../../predicting/prediction.ts";
import { childOf, describing, observeAt, parentPath, readRecord } from "../../predicting/targets.ts";
import { RECORDS, withCustomTypes } from "./bodies.ts";
import { addLabels, applyBody, inWords, type Labels, type Model, stateOf } from "./state.ts";

const NAMING_FIELDS = ["name", "model", "slug", "prefix", "address", "mac_address", "cid", "vid", "label"];

/** Fields that say how much depends on a record. */
const DEPENDENTS = /_count$|^count_|^tagged_items$/;

const NO_DRY_RUN =
  "NetBox has no dry run, so its own rules, such as that a name is unique, apply only when this is sent.";

const namesIn = (record: JsonObject = {}): string[] =>
  NAMING_FIELDS.flatMap((field) => (isBlank(record[field]) ? [] : String(record[field])));

const nameOf = ({ id, display }: JsonObject): string => uniq([`#${id}`, display]).join(", ");

/** Only the fields that differ, as they were. Custom fields merge, and any other value is replaced whole. */
function bodyBack(before: JsonObject, changed: string[]): JsonObject {
  const isChanged = (field: string): boolean => changed.some((each) => isWithinField(each, field));
  const body = pickBy(before, (_, field) => isChanged(String(field)));
  const custom = pickBy(Object(before.custom_fields), (_, field) =>
    isChanged(`custom_fields.${String(field)}`),
  );
  return body.custom_fields ? { ...body, custom_fields: custom } : body;
}

async function predictCreation(write: Write, model: Model, body: JsonObject): Promise<Prediction> {
  const labels: Labels = new Map();
  const about = {
    kind: nounOf(model.name),
    name: namesIn(body)[0] ?? "",
    names: namesIn(body),
    canUndo: true,
  };
  const applied = await describing(about, applyBody(write, model, body, undefined, labels));
  return {
    ...about,
    action: "create",
    before: undefined,
    after: applied.after,
    unchecked: [`${NO_DRY_RUN} It gives the other fields their defaults.`],
    inWords: (field, value) => inWords(labels, field, value),
    async observe(reply) {
      const made = reply?.content;
      if (!isPlainObject(made) || made.id === undefined) return undefined;
      addLabels(labels, made);
      const url = childOf(write.request.url, made.id);
      // An undo must not delete what others have attached to it since.
      const before = {
        ...stateOf(made, model.writable),
        ...pickBy(made, (_, field) => DEPENDENTS.test(String(field))),
      };
      return {
        state: applied.stateOf(made),
        whole: made,
        url,
        name: nameOf(made),
        inverseStates: { before },
      };
    },
    invert: ({ url }) => url && { method: "DELETE", path: url.pathname },
  };
}

function deletionOf(
  url: URL,
  record: JsonObject,
  before: JsonObject,
): Pick<Prediction, "canUndo" | "undoNote" | "invert"> {
  const dependents = Object.entries(record).flatMap(([field, count]) =>
    DEPENDENTS.test(field) && count ? `${field} ${count}` : [],
  );
  if (record.cable) dependents.push("a cable");
  if (dependents.length > 0)
    return {
      canUndo: false,
      undoNote: `Other records depend on it (${dependents.join(", ")}). NetBox deletes them too, or refuses.`,
    };
  const body = pickBy(before, (value) => !isBlank(value));
  return {
    canUndo: true,
    undoNote: "An undo makes it again under a new id, without its history or what referred to it.",
    invert: () => ({ method: "POST", path: parentPath(url), body }),
  };
}

async function predictChange(write: Write, model: Model, url: URL, body: JsonObject): Promise<Prediction> {
  const { request } = write;
  const kind = nounOf(model.name);
  const { value: record, etag } = await readRecord(write, url, `The ${kind} at ${url.pathname}`);
  const labels: Labels = new Map();
  addLabels(labels, record);
  const plain = stateOf(record, model.writable);
  const about = { kind, name: nameOf(record), resource: url.pathname };
  const shared = {
    ...about,
    whole: record,
    inWords: (field: string, value: unknown) => inWords(labels, field, value),
    request: { ...request, headers: { ...request.headers, ...(etag && { "if-match": etag }) } },
    isStale: ({ status }: { status: number }) => status === 412,
  };
  if (request.method === "DELETE") {
    const observe: Prediction["observe"] = () =>
      observeAt(write, url, (read) => stateOf(read, model.writable));
    const names = namesIn(record);
    return {
      ...shared,
      action: "delete",
      names,
      before: plain,
      after: undefined,
      observe,
      ...deletionOf(url, record, plain),
    };
  }
  const applied = await describing(
    { ...about, canUndo: true },
    applyBody(write, model, body, record, labels),
    plain,
  );
  const before = applied.stateOf(record);
  const [had, has] = [namesIn(before), namesIn(applied.after)];
  return {
    ...shared,
    action: "update",
    names: isEqual(had, has) ? [] : [...had, ...has],
    before,
    after: applied.after,
    async observe() {
      const seen = await observeAt(write, url, applied.stateOf);
      // The inverse goes by ids, whatever attributes the write went by.
      const inverseStates = { before: stateOf(Object(seen?.whole), model.writable), after: plain };
      return seen && { ...seen, inverseStates };
    },
    canUndo: true,
    invert({ state }) {
      const changed = differences(before, state).map(({ field }) => field);
      return { method: "PATCH", path: url.pathname, body: bodyBack(plain, changed) };
    },
  };
}

async function predictAsSent(write: Write): Promise<Prediction | undefined> {
  const { method, url } = write.request;
  const [, name, id] = RECORDS.exec(write.path) ?? [];
  const list = id ? parentPath(url) : url.pathname;
  const writable = name && (await write.check({ method: "POST", path: list }))?.operation?.writableFields;
  if (!name || !writable || (method === "POST" && id)) return undefined;
  const model = { name, writable };
  const { body = {} } = write;
  if (id && isPlainObject(body)) return predictChange(write, model, new URL(url.pathname, url), body);
  if (method === "POST" && isPlainObject(body)) return predictCreation(write, model, body);
  if (method === "POST") {
    const undoNote =
      "Records that are made together are not deleted again. A plan with a write for each can be undone.";
    return { ...(await predictGenerally(write)), canUndo: false, undoNote, hasCheckedBody: false };
  }
  const items = id ? undefined : bulkItems(write);
  if (!items)
    throw new Refusal(
      "Give one record's fields with its id in the path, or a list of records with their ids.",
    );
  const parts: Prediction[] = [];
  for (const { id, ...fields } of items)
    parts.push(await predictChange(write, model, childOf(url, id), fields));
  const keys = items.map(({ id }) => String(id));
  return together(write, keys, parts);
}

export async function predict(given: Write): Promise<Prediction | undefined> {
  const write = await withCustomTypes(given);
  // A PUT clears some of the fields that it leaves out and keeps others, and nothing says which. So none is sent.
  const isPut = write.request.method === "PUT";
  const request = isPut ? { ...write.request, method: "PATCH" } : write.request;
  const prediction = await predictAsSent({ ...write, request });
  const unchecked = ["This PUT is sent as a PATCH, so the fields that it leaves out stay as they are."];
  return prediction && { request, hasCheckedBody: true, ...prediction, ...(isPut && { unchecked }) };
}
