import type { OpenResult } from "../../../../core/platform/results.ts";
import { plural } from "../../../../shared/text.ts";

/** A warning if a result handle holds only some of its source's rows. */
export function incompleteness({ storedRows, rowCount, partial }: OpenResult): string | undefined {
  if (!partial && storedRows === rowCount) return undefined;
  const whole = storedRows < rowCount ? `of ${rowCount.toLocaleString("en")}` : "and its source has more";
  return `The result is incomplete: it holds ${plural(storedRows, "row")} ${whole}.`;
}
