import { isPlainObject } from "es-toolkit";
import type { JsonObject } from "../../../../shared/common.ts";
import { Missing, type Observed, Refusal, type TargetState, type Write } from "./prediction.ts";

export const valueIn = (reading: TargetState | undefined): unknown =>
  reading?.state === "found" ? reading.value : undefined;

export function childOf(collection: URL, id: unknown): URL {
  const { pathname } = collection;
  const segment = encodeURIComponent(String(id));
  return new URL(
    collection.origin + (pathname.endsWith("/") ? `${pathname}${segment}/` : `${pathname}/${segment}`),
  );
}

export const parentPath = ({ pathname }: URL): string => pathname.replace(/\/[^/]+(\/?)$/, "$1");

export const pathOf = ({ pathname, search }: URL): string => pathname + search;

export function requireNoRedirect({ pathname }: URL, reading: TargetState): void {
  if (reading.state === "found" && reading.url.pathname !== pathname)
    throw new Refusal(
      `${pathname} redirects to ${reading.url.pathname}, and a write follows no redirect. Use that path.`,
    );
}

/** Reads a record that must be there. `what` names it in a refusal. */
export async function readRecord(
  write: Write,
  where: URL | string,
  what: string = where instanceof URL ? where.pathname : where,
): Promise<{ url: URL; value: JsonObject; etag: string | null }> {
  const reading = await write.read(where);
  if (reading.state === "absent") throw new Missing(what);
  if (reading.state === "unreadable") throw new Refusal(`${what} could not be read. ${reading.why}`);
  if (where instanceof URL) requireNoRedirect(where, reading);
  if (!isPlainObject(reading.value)) throw new Refusal(`${what} is not one record.`);
  return { ...reading, value: reading.value };
}

/** Reads a target back, and gives it the form that `stateOf` does. */
export async function observeAt(
  write: Write,
  where: URL | string,
  stateOf: (read: JsonObject) => unknown,
): Promise<Observed | undefined> {
  const reading = await write.read(where);
  if (reading.state === "unreadable") return undefined;
  if (reading.state === "absent") return { state: undefined };
  return { state: stateOf(reading.value as JsonObject), whole: reading.value, url: reading.url };
}

/** Adds what is known of a write, and of its target's state, to any refusal of it. */
export const describing = <T>(
  about: Refusal["about"],
  predicting: Promise<T>,
  before?: unknown,
): Promise<T> =>
  predicting.catch((error: unknown) => {
    if (error instanceof Refusal) {
      error.about = about;
      error.grounds.before ??= before;
    }
    throw error;
  });
