import type { BoardDocument, LiveSource, Widget, WidgetData } from "./boards.ts";

// This is separate from the schemas, so that the web app can use it without loading zod.

export const DEFAULT_REFRESH_SECONDS = 60;

export const isLive = (data: WidgetData | undefined): data is WidgetData =>
  (data?.sql ?? data?.service) !== undefined;

/** Seconds for which a source's rows count as current. On a board whose refresh is off, that is the usual period. */
export const periodOf = ({ refresh }: BoardDocument["meta"], source: LiveSource = {}): number =>
  source.refresh ?? (typeof refresh === "number" ? refresh : DEFAULT_REFRESH_SECONDS);

/** How often a widget's data is fetched again, or `undefined` if it never changes. */
export function refreshSecondsOf({ meta }: BoardDocument, { data }: Widget): number | undefined {
  return isLive(data) ? periodOf(meta, data) : undefined;
}
