// The range and the filters that a board is shown or shared with.

import { type Command, InvalidArgumentError } from "commander";
import { moment } from "../../../cli/arguments.ts";
import { CliError } from "../../../cli/failure.ts";
import type { Board, FilterChoices, TimeRange } from "../contract/boards.ts";
import { durationMs } from "../contract/time-range.ts";

export interface RangeOptions {
  range?: string;
  from?: string;
  to?: string;
}

function parseDuration(text: string): string {
  if (durationMs(text)) return text;
  throw new InvalidArgumentError("Expected a duration such as 30m, 12h or 7d.");
}

export const withRange = (command: Command): Command =>
  command
    .option(
      "--range <duration>",
      "the last 30m, 12h, 7d and so on, in place of the board's range",
      parseDuration,
    )
    .option("--from <when>", "or from this date (UTC) or time", moment("ago"))
    .option("--to <when>", "up to this (default: now)", moment("ago"));

export function rangeOf({ range, from, to }: RangeOptions): TimeRange | undefined {
  if (range && (from ?? to)) throw new CliError("usage", "Give --range, or --from and --to, but not both.");
  if (!from) {
    if (to) throw new CliError("usage", "--to needs --from.");
    return range;
  }
  const span = { from, to: to ?? new Date().toISOString() };
  if (span.from >= span.to) throw new CliError("usage", "--from must be before --to.");
  return span;
}

export const describeRange = (range: TimeRange): string =>
  typeof range === "string" ? `the last ${range}` : `${range.from} to ${range.to}`;

/** Parses `id=value` pairs. A value is matched to the filter's options as text, since an option may be a number. */
export function filtersOf({ board }: Board, typed: string[]): FilterChoices {
  return Object.fromEntries(
    typed.map((pair) => {
      const [, id, value] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
      const filter = board.filters.find((each) => each.id === id);
      const hint = `Give id=value. The filters are: ${board.filters.map((each) => each.id).join(", ") || "none"}.`;
      if (!filter) throw new CliError("usage", `"${pair}" names none of the board's filters.`, hint);
      const option =
        filter.type === "select" && Array.isArray(filter.options)
          ? filter.options.find((each) => String(each) === value)
          : undefined;
      return [filter.id, option ?? (value || null)];
    }),
  );
}
