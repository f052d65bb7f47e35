import { type Command, InvalidArgumentError } from "commander";
import { z } from "zod";
import { CreditAmount, CreditChange } from "../shared/credits.ts";
import { Role } from "../shared/tenants.ts";
import { CliError } from "./failure.ts";
import { parseRanges } from "./number-ranges.ts";

// Parsers for options and arguments. A value that one refuses ends the command with the usage exit code, before any
// request.

const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = { h: DAY_MS / 24, d: DAY_MS, w: 7 * DAY_MS };

const Moment = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

function refuse(expected: string): never {
  throw new InvalidArgumentError(`Expected ${expected}.`);
}

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number =>
    /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most
      ? Number(text)
      : refuse(`a number from ${least} to ${most}`);

export const oneOf =
  <T extends string>(choices: readonly T[]) =>
  (text: string): T =>
    choices.find((choice) => choice === text.toLowerCase()) ?? refuse(`one of ${choices.join(", ")}`);

export const parseRole = oneOf(Role.options);

export function onOrOff(text: string): boolean {
  return z.stringbool().safeParse(text).data ?? refuse("on or off");
}

const decimal = (text: string): number => (/^[+-]?\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN);

export const creditChange = (text: string): number =>
  CreditChange.safeParse(decimal(text)).data || refuse("credits other than 0, with six decimals at most");

export const creditAmount = (text: string): number =>
  CreditAmount.safeParse(decimal(text)).data ?? refuse("0 or more credits, with six decimals at most");

/** Commander turns a parser's null into an empty string, so "none" is passed on as false. */
export const capOrNone = (text: string): number | false => text !== "none" && creditAmount(text);

export const capBody = (cap: number | false) => ({ monthly_cap: cap === false ? null : cap });

/** A date (UTC), a time with its offset, or a span such as `30d` that is counted from now. */
export const moment =
  (direction: "ago" | "ahead") =>
  (text: string): string => {
    const [, count, unit = ""] = /^(\d{1,4})([hdw])$/.exec(text) ?? [];
    const spanMs = Number(count) * (UNIT_MS[unit] ?? 0);
    if (count) return new Date(Date.now() + (direction === "ago" ? -spanMs : spanMs)).toISOString();
    if (Moment.safeParse(text).success) return new Date(text).toISOString();
    return refuse("a span such as 12h, 30d or 2w, a date such as 2027-03-01, or 2027-03-01T09:00:00Z");
  };

export interface PeriodOptions {
  since?: string;
  until?: string;
}

export const withPeriod = (command: Command): Command =>
  command
    .option("--since <when>", "from this date (UTC) or time, or a span back such as 30d", moment("ago"))
    .option("--until <when>", "up to this, and not including it", moment("ago"))
    .hook("preAction", () => {
      const { since, until } = command.opts<PeriodOptions>();
      if (since && until && since > until) throw new CliError("usage", "--since is after --until.");
    });

export const withLeaveOut = (command: Command): Command =>
  command.option(
    "--leave-out <numbers>",
    "for a plan: the writes not to send, such as 3,7-9. Those that depend on them go too",
    (text, earlier: number[] = []) => [
      ...new Set([...earlier, ...(parseRanges(text) ?? refuse("numbers and ranges, such as 3,7-9"))]),
    ],
  );

export const withDestination = (command: Command): Command =>
  command
    .option("-o, --output <file>", "where to save it (default: under ./exports/)")
    .option("--force", "let --output replace a different file");
