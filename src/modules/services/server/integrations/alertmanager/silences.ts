// Alertmanager has no dry run, so this follows its rules for silences. One that has expired counts as gone.

import { isEqual, isPlainObject, omit, pick } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { mountOf, withoutEndSlash } from "../../address.ts";
import { differences } from "../../predicting/diff.ts";
import { Missing, type Observed, type Prediction, Refusal, type Write } from "../../predicting/prediction.ts";
import { readRecord } from "../../predicting/targets.ts";
import { matchersInWords } from "./rows.ts";

const FIELDS = ["matchers", "startsAt", "endsAt", "createdBy", "comment"];

const pathOf = (id: unknown): string => `/api/v2/silence/${encodeURIComponent(String(id))}`;

const fromOrigin = ({ connection }: Write, path: string): string =>
  new URL(mountOf(connection.service.url) + path).pathname;

const hasExpired = (silence: JsonObject): boolean => Object(silence.status).state === "expired";

function timeOf(silence: JsonObject, field: string): number {
  const time = Date.parse(String(silence[field]));
  if (Number.isNaN(time))
    throw new Refusal(`${field} must be a time, such as now+2h or 2027-01-02T15:00:00Z.`);
  return time;
}

/** Alertmanager moves a start that has passed to the moment of the write, so only a later one is shown. */
function stateOf(silence: JsonObject): JsonObject {
  const [start, end] = [timeOf(silence, "startsAt"), timeOf(silence, "endsAt")];
  return {
    ...pick(silence, FIELDS),
    matchers: matchersInWords(silence.matchers),
    startsAt: start > Date.now() ? new Date(start).toISOString() : null,
    endsAt: new Date(end).toISOString(),
  };
}

function requireValid(silence: JsonObject): void {
  const end = timeOf(silence, "endsAt");
  if (end <= Date.now()) throw new Refusal("endsAt has passed. To end a silence, DELETE it.");
  if (end <= timeOf(silence, "startsAt")) throw new Refusal("endsAt must be after startsAt.");
}

async function readSilence(write: Write, id: unknown): Promise<JsonObject> {
  const { value } = await readRecord(write, pathOf(id), `The silence ${id}`);
  if (hasExpired(value)) throw new Missing(`A silence ${id} that has not expired`);
  return value;
}

async function observe(write: Write, id: unknown): Promise<Observed | undefined> {
  const reading = id === undefined ? undefined : await write.read(pathOf(id));
  if (reading?.state !== "found" || !isPlainObject(reading.value)) return undefined;
  const { value, url } = reading;
  return { state: hasExpired(value) ? undefined : stateOf(value), whole: value, url };
}

const nameOf = (silence: JsonObject): Pick<Prediction, "kind" | "name"> => ({
  kind: "silence",
  name: `of ${matchersInWords(silence.matchers)}`,
});

async function predictPost(write: Write, body: JsonObject): Promise<Prediction> {
  const current = body.id ? await readSilence(write, body.id) : undefined;
  const sent = { ...body, startsAt: body.startsAt ?? current?.startsAt };
  requireValid(sent);
  const [before, after] = [current && stateOf(current), stateOf(sent)];
  const shared = {
    ...nameOf(current ?? sent),
    before,
    after,
    request: { ...write.request, body: JSON.stringify(sent) },
    observe: (reply) => observe(write, Object(reply?.content).silenceID ?? body.id),
    canUndo: true,
  } satisfies Partial<Prediction>;
  if (write.pending?.includes("id")) return { ...shared, action: "update" };
  if (!current)
    return {
      ...shared,
      action: "create",
      invert: ({ url }) => url && { method: "DELETE", path: url.pathname },
    };

  const restoring = (fields: string[], wanted: JsonObject, now: JsonObject): JsonObject => ({
    ...pick(now, ["id", ...FIELDS]),
    ...pick(wanted, fields),
  });
  const isReplaced = !isEqual(before?.matchers, after.matchers);
  return {
    ...shared,
    action: "update",
    resource: fromOrigin(write, pathOf(body.id)),
    whole: current,
    unchecked: isReplaced
      ? ["With other matchers, Alertmanager ends this silence and makes one with a new id."]
      : [],
    invert({ state, whole = sent }) {
      const fields = differences(before, state).map(({ field }) => field);
      return {
        method: "POST",
        path: write.request.url.pathname,
        body: restoring(fields, current, Object(whole)),
      };
    },
    limitedTo: (fields) => restoring(fields, sent, current),
  };
}

async function predictExpiry(write: Write, id: string): Promise<Prediction> {
  const current = await readSilence(write, id);
  const before = stateOf(current);
  const body = omit(pick(current, FIELDS), before.startsAt ? [] : ["startsAt"]);
  return {
    ...nameOf(current),
    action: "delete",
    before,
    after: undefined,
    whole: current,
    observe: () => observe(write, id),
    canUndo: true,
    undoNote: "An undo makes it again under a new id, if its end has not passed.",
    invert: () => ({ method: "POST", path: fromOrigin(write, "/api/v2/silences"), body }),
  };
}

export async function predict(write: Write): Promise<Prediction | undefined> {
  const { request, body } = write;
  const path = withoutEndSlash(write.path);
  if (request.method === "POST" && path === "/api/v2/silences" && isPlainObject(body))
    return predictPost(write, body);
  const id = request.method === "DELETE" && /^\/api\/v2\/silence\/([\w-]+)$/.exec(path)?.[1];
  return id ? predictExpiry(write, id) : undefined;
}
