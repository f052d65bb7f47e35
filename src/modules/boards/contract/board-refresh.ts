import type { BoardDocument, Widget } from "./boards.ts";

// This is separate from the schemas, so that the web app can use it without loading zod.

const DEFAULT_REFRESH_SECONDS = 60;

/** How often a widget's data is fetched again, or `undefined` if it never changes. */
export function refreshSecondsOf({ meta }: BoardDocument, { data }: Widget): number | undefined {
  return (data?.sql ?? data?.service) === undefined
    ? undefined
    : (data?.refresh ?? meta.refresh ?? DEFAULT_REFRESH_SECONDS);
}
