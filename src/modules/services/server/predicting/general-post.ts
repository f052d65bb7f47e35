import { isPlainObject, mapValues } from "es-toolkit";
import { isUnder, isWithin } from "../../contract/url-scope.ts";
import type { Reply } from "../integration.ts";
import { differences, valueAt } from "./diff.ts";
import { kindInCollection, titleOf } from "./names.ts";
import type { Observed, Prediction, Write } from "./prediction.ts";
import { recordIn } from "./records.ts";
import { asWritten } from "./references.ts";
import { childOf, pathOf, valueIn } from "./targets.ts";
import { compareValues } from "./values.ts";

/** A parameter that is given twice shows both, since servers differ in which they take. */
function sentParams({ searchParams }: URL): object | undefined {
  const params = [...searchParams.keys()].map((name) => [name, searchParams.getAll(name).join("\n")]);
  return params.length > 0 ? Object.fromEntries(params) : undefined;
}

const sentFieldsIn = (read: unknown, sent: unknown): unknown =>
  isPlainObject(read) && isPlainObject(sent)
    ? mapValues(sent, (value, field) => asWritten(read[field], value))
    : read;

/**
 * Finds the resource that a POST created. Its URL may use an id, a number or a name, so each candidate is read and its
 * id compared.
 */
async function findCreated(write: Write, reply: Reply): Promise<{ url: URL; value: unknown } | undefined> {
  const made = recordIn(reply.content, write.body);
  const fields = isPlainObject(made) ? made : {};
  // The reply's own `url` field is not used, because some services put the parent's URL there.
  const location = reply.status === 201 && reply.headers.get("location");
  const places = [
    ...(location ? [URL.parse(location, reply.url.href) ?? []].flat() : []),
    ...["id", "number", "name"].flatMap((field) =>
      fields.id === undefined || fields[field] == null ? [] : childOf(reply.url, fields[field]),
    ),
  ].filter(
    (place) =>
      isWithin(write.connection.service.url, place) &&
      !isUnder(reply.url.pathname, place.pathname.replace(/\/$/, "")),
  );
  for (const url of places) {
    const value = recordIn(valueIn(await write.read(url)), write.body);
    if (isPlainObject(value) && (fields.id === undefined || value.id === fields.id)) return { url, value };
  }
  return undefined;
}

async function observe(write: Write, sent: unknown, reply: Reply | undefined): Promise<Observed | undefined> {
  if (!reply) return undefined;
  const made = write.request.method === "POST" ? await findCreated(write, reply) : undefined;
  const state = sentFieldsIn(made?.value ?? recordIn(reply.content, sent), sent);
  // Only a 201 says that the thing is new. Another reply may be about a thing that was there before.
  if (made && reply.status === 201) return { state, whole: made.value, url: made.url };
  const fields = differences(undefined, sent);
  const showsAll = fields.every(({ field, after }) => compareValues(after, valueAt(state, field)) === "same");
  // A service often repeats a request that it has only queued.
  const { status, state: stage } = Object(reply.content);
  const isQueued =
    reply.status === 202 || [status, stage].some((word) => /^(queued|pending|accepted)$/i.test(word));
  const isShown = fields.length > 0 && showsAll && (made !== undefined || !isQueued);
  return isShown ? { state, whole: made?.value } : undefined;
}

/** Also for a GET that writes. */
export async function predictPost(write: Write): Promise<Prediction> {
  const { request, path, body, checked } = write;
  const sent = body ?? sentParams(request.url);
  const child = await write.check({ method: "GET", path: childOf(request.url, 1).pathname });
  const creates = request.method === "POST" && (child?.methods.length ?? 0) > 0;
  const mayUndo = request.method === "POST" && (!checked?.operation || child?.methods.includes("DELETE"));
  const title = titleOf(body);
  return {
    ...(creates
      ? { action: "create", kind: kindInCollection(path), name: title ?? "" }
      : { action: "other", kind: "request", name: `${request.method} ${path}${title ? `, ${title}` : ""}` }),
    before: undefined,
    after: sent,
    unchecked: creates
      ? []
      : [
          `A ${request.method} has no target to read, so the diff shows what is sent and not what it will do.`,
        ],
    observe: (reply) => observe(write, sent, reply),
    canUndo: mayUndo ? null : false,
    undoNote: mayUndo
      ? "It can be undone if the service answers that it made something, and that can be found."
      : "No request is known that takes it back.",
    invert: ({ url }) => url && { method: "DELETE", path: pathOf(url) },
  };
}
