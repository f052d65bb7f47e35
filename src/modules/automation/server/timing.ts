import { Cron as Pattern } from "croner";
import { invalidField } from "../../../shared/errors.ts";
import { isTimezone } from "../../../shared/timezone.ts";
import type { Cron } from "../contract/crons.ts";

type Timing = Pick<Cron, "schedule" | "timezone" | "end_time" | "enabled">;

const nextMatch = ({ schedule, timezone }: Timing, after: Date): Date | null =>
  new Pattern(schedule, { timezone: timezone ?? "UTC", sloppyRanges: true }).nextRun(after);

export function nextRunDate(timing: Timing, after: Date = new Date()): string | null {
  const next = timing.enabled ? nextMatch(timing, after)?.toISOString() : undefined;
  return next && (!timing.end_time || next <= timing.end_time) ? next : null;
}

export function requireValidTiming(timing: Timing): void {
  const { schedule, timezone } = timing;
  if (timezone && !isTimezone(timezone))
    throw invalidField("timezone", `"${timezone}" is not a time zone. Use a name such as Europe/Berlin.`);
  const parts = schedule.split(/\s+/);
  if (parts.length === 6 && !/^\d+$/.test(parts[0] ?? ""))
    throw invalidField("schedule", "it may run once a minute at most, so its seconds must be one number.");
  if (schedule.includes(":") || (parts.length !== 5 && parts.length !== 6 && !schedule.startsWith("@")))
    throw invalidField(
      "schedule",
      "expected minute, hour, day of month, month and day of week, such as 0 8 * * 1-5.",
    );
  let next: Date | null;
  try {
    next = nextMatch(timing, new Date());
  } catch (error) {
    throw invalidField("schedule", `${(error as Error).message.replace(/^CronPattern: /, "")}`);
  }
  if (!next) throw invalidField("schedule", "that time never comes.");
}
