// A PUT, PATCH or DELETE to an API that has no integration. The diff has what is sent, and nothing that is guessed.

import { delay, isEqual, isPlainObject, mapValues } from "es-toolkit";
import { hideInData } from "../../../../shared/secrets/index.ts";
import { clip } from "../../../../shared/text.ts";
import type { Reply } from "../integration.ts";
import { listIn } from "../reading/lists.ts";
import { bulkItems, together } from "./bulk.ts";
import { differences, isBlank, merged } from "./diff.ts";
import { onlyAt, undoingOf } from "./general-undo.ts";
import { nameOfTarget } from "./names.ts";
import { Missing, type Observed, type Prediction, type TargetState, type Write } from "./prediction.ts";
import { recordIn, withoutStamps } from "./records.ts";
import { asWritten } from "./references.ts";
import { childOf, requireNoRedirect, valueIn } from "./targets.ts";

const LISTED_CHARS = 600;

/** A read may come from a replica that the write has not reached. */
const LAG_WAITS_MS = [200, 600, 1500];

/** The values in `read` of the fields that a write sets. A PUT may also set the fields that it leaves out. */
function fieldsWritten({ request, checked }: Write, written: unknown, read: unknown): unknown {
  if (request.method === "DELETE") return read;
  if (Array.isArray(written))
    return asWritten(listIn({ headers: new Headers(), content: read })?.items ?? read, written);
  if (!isPlainObject(read) || !isPlainObject(written)) return read;
  const writable = checked?.operation?.writableFields ?? Object.keys(read).filter((field) => field !== "id");
  const leftOut =
    request.method === "PUT" ? writable.filter((field) => field in read && !(field in written)) : [];
  return {
    ...Object.fromEntries(leftOut.map((field) => [field, asWritten(read[field], undefined)])),
    ...mapValues(written, (value, field) => asWritten(read[field], value)),
  };
}

async function readTarget(write: Write, url: URL): Promise<TargetState> {
  const hasGet = write.checked?.methods.includes("GET");
  if (hasGet === false) return { state: "unreadable", why: "The API has no GET there." };
  const reading = await write.read(url);
  requireNoRedirect(url, reading);
  // Without a description, a 404 may only mean that the path has no GET.
  if (reading.state === "absent" && hasGet && write.request.method !== "PUT") throw new Missing(url.pathname);
  return reading;
}

async function predictOne(write: Write, url: URL): Promise<Prediction> {
  const { method } = write.request;
  const sent = write.body;
  const reading = await readTarget(write, url);
  const whole = recordIn(valueIn(reading), sent);
  const present = fieldsWritten(write, sent, whole);
  const stateOf = (read: unknown): unknown =>
    withoutStamps(fieldsWritten(write, sent, recordIn(read, sent)), sent, present);
  const before = withoutStamps(present, sent, present);
  const after = method === "DELETE" ? undefined : withoutStamps(merged(present, sent), sent, present);
  const leftOut = (method === "DELETE" ? [] : differences(before, sent)).filter(
    (change) => change.after === undefined && !isBlank(change.before),
  );
  const reads = Object.fromEntries(leftOut.map(({ field, before }) => [field, before]));
  const unchecked = [];
  if (reading.state === "unreadable")
    unchecked.push(`${url.pathname} could not be read, so its present state is not known. ${reading.why}`);
  if (reading.state === "absent" && !write.checked)
    unchecked.push(`${url.pathname} was not found when read, so its present state is not known.`);
  if (leftOut.length > 0) {
    const listed = hideInData(leftOut, url.pathname).map(
      ({ field, before }) => `${field} (${JSON.stringify(before)})`,
    );
    const fate = method === "PUT" ? "A PUT usually clears" : "The service may keep or clear";
    unchecked.push(`${fate} what the request leaves out: ${clip(listed.join(", "), LISTED_CHARS)}.`);
  }

  async function observe(reply: Reply | undefined): Promise<Observed | undefined> {
    let now = reading.state === "unreadable" ? reading : await write.read(url);
    const isEchoed =
      reply?.status !== 202 && !isEqual(before, after) && isEqual(stateOf(reply?.content), after);
    const lags = (): boolean => isEchoed && now.state === "found" && isEqual(stateOf(now.value), before);
    for (const ms of LAG_WAITS_MS) if (lags()) now = await delay(ms).then(() => write.read(url));
    if (now.state === "found")
      return { state: stateOf(now.value), whole: recordIn(now.value, sent), url: now.url, mayLag: lags() };
    if (method === "DELETE")
      return now.state === "absent" && reading.state === "found" ? { state: undefined } : undefined;
    const isRecord = isPlainObject(reply?.content) && reply.status !== 202;
    return isRecord ? { state: stateOf(reply.content) } : undefined;
  }

  const isNew = method === "PUT" && reading.state === "absent" && write.checked !== undefined;
  return {
    action: method === "DELETE" ? "delete" : isNew ? "create" : "update",
    ...nameOfTarget(write, recordIn(whole ?? sent)),
    before,
    after,
    whole,
    unread: reading.state === "unreadable" ? reading.why : undefined,
    reads,
    unchecked,
    observe,
    ...(await undoingOf(write, reading, before, Object.keys(reads))),
    limitedTo: method === "DELETE" ? undefined : (fields) => onlyAt(fields, present, sent),
  };
}

export async function predictChange(write: Write): Promise<Prediction> {
  const { method, url } = write.request;
  // A PUT of a list replaces the list.
  const items = method === "PUT" ? undefined : bulkItems(write);
  if (!items) return predictOne(write, url);
  const parts: Prediction[] = [];
  // The description's word on the list's body does not hold for one item of it.
  const check = async (): Promise<undefined> => undefined;
  for (const item of items)
    parts.push(await predictOne({ ...write, body: item, check }, childOf(url, item.id)));
  return together(
    write,
    items.map(({ id }) => String(id)),
    parts,
  );
}
