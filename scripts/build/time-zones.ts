// Writes the IANA time zones as TZif files (RFC 8536), for Python's zoneinfo. No npm package ships those. So the
// transitions come from moment-timezone, and each zone's standard offsets, which tell daylight time, from tzdata.

import { readFileSync } from "node:fs";
import { range, uniqBy } from "es-toolkit";
import { zipSync } from "fflate";
import moment from "moment-timezone";

export const ZONE_SOURCES = {
  transitions: "node_modules/moment-timezone/data/packed/latest.json",
  offsets: "node_modules/tzdata/timezone-data.json",
};

const [HOUR, DAY] = [3600, 86_400];

/** A zone that still changes this late follows a yearly rule for good. */
const FAR_FUTURE = Date.UTC(2400, 0) / 1000;

/** Minutes west of UTC, two fields that are not needed, and the local time in ms at which the line ends. */
type ZoneLine = [string, string, string, string | null];

/** In seconds, since 1970 and east of UTC. */
interface Period {
  start: number;
  offset: number;
  name: string;
  isDst: boolean;
}

/** The nth such weekday of a month, where 5 is the last, and the local time from its midnight. */
interface Rule {
  month: number;
  week: number;
  weekday: number;
  time: number;
}

function periodsOf(key: string, lines: ZoneLine[]): Period[] {
  const { untils, offsets, abbrs } = moment.tz.zone(key) as moment.MomentZone;
  const east = (minutesWest: number | string): number => Math.round(-minutesWest * 60) || 0;
  return untils.map((until, at) => {
    const start = untils[at - 1] ?? Number.NEGATIVE_INFINITY;
    const offset = east(offsets[at] as number);
    const middle = (start + until) / 2 + offset * 1000;
    const line = lines.find(([, , , end]) => end === null || Number(end) > middle);
    const isDst = Number.isFinite(middle) && line !== undefined && east(line[0]) !== offset;
    return { start: start / 1000, offset, name: abbrs[at] as string, isDst };
  });
}

function localTimeOf({ month, week, weekday, time }: Rule, year: number): number {
  const first = new Date(Date.UTC(year, week === 5 ? month : month - 1, week === 5 ? -6 : week * 7 - 6));
  return first.getTime() / 1000 + ((weekday - first.getUTCDay() + 7) % 7) * DAY + time;
}

const follows = (rule: Rule, local: number): boolean =>
  localTimeOf(rule, new Date(local * 1000).getUTCFullYear()) === local;

/** Finds the rule that gives all these local times. "The Friday after the 23rd" is a Thursday at 26:00. */
function fitRule(locals: number[]): Rule {
  const local = locals[0] as number;
  const rules = range(7).flatMap((daysBefore) => {
    const day = new Date((local - daysBefore * DAY) * 1000);
    const time = (local % DAY) + daysBefore * DAY;
    return range(1, 6).map((week) => ({
      month: day.getUTCMonth() + 1,
      week,
      weekday: day.getUTCDay(),
      time,
    }));
  });
  const rule = rules.find((each) => locals.every((time) => follows(each, time)));
  if (!rule) throw new Error("A time zone follows a rule that cannot be written");
  return rule;
}

function clock(seconds: number): string {
  const size = Math.abs(seconds);
  const minutes = String((size % HOUR) / 60).padStart(2, "0");
  return `${seconds < 0 ? "-" : ""}${Math.floor(size / HOUR)}:${minutes}`;
}

const posixZone = ({ name, offset }: Period): string => `<${name}>${clock(-offset)}`;
const posixRule = ({ month, week, weekday, time }: Rule): string =>
  `M${month}.${week}.${weekday}/${clock(time)}`;

/** Replaces the transitions that follow a yearly rule with a POSIX TZ string, which holds for ever. */
function withFooter(periods: Period[]): { listed: Period[]; footer: string } {
  const at = (index: number): Period => periods[index] as Period;
  const last = periods.length - 1;
  if (at(last).start < FAR_FUTURE) return { listed: periods, footer: posixZone(at(last)) };

  const localStart = (index: number): number => at(index).start + at(index - 1).offset;
  const season = (index: number) => ({
    ...at(index),
    rule: fitRule(range(40).map((years) => localStart(index - 2 * years))),
  });
  const seasons = [season(last - 2), season(last - 1)] as const;
  const [standard, daylight] = seasons[0].isDst ? [seasons[1], seasons[0]] : seasons;
  const isRegular = (index: number): boolean => {
    const { rule, offset, name } = seasons[(last - index) % 2] as typeof standard;
    const [now, next] = [at(index), periods[index + 1] ?? at(index)];
    const isAlike = now.offset === offset && now.name === name && next.start - now.start < 366 * DAY;
    return isAlike && follows(rule, localStart(index));
  };
  let first = last;
  while (isRegular(first - 1)) first--;
  return {
    listed: periods.slice(0, first + 2),
    footer: `${posixZone(standard)}${posixZone(daylight)},${posixRule(daylight.rule)},${posixRule(standard.rule)}`,
  };
}

function integer(value: number, bytes: 4 | 8): Buffer {
  const buffer = Buffer.alloc(8);
  buffer.writeBigInt64BE(BigInt(value));
  return buffer.subarray(8 - bytes);
}

/** A header and its data. Version 1's comes first, with times of 4 bytes, and some readers know no other. */
function block(periods: Period[], timeBytes: 4 | 8): Buffer {
  const keyOf = ({ offset, isDst, name }: Period): string => `${offset} ${isDst} ${name}`;
  const types = uniqBy(periods, keyOf);
  const names = [...new Set(types.map(({ name }) => `${name}\0`))].join("");
  const changes = periods.slice(1).filter(({ start }) => timeBytes === 8 || Math.abs(start) < 2 ** 31);
  return Buffer.concat([
    Buffer.from("TZif3".padEnd(20, "\0")),
    ...[0, 0, 0, changes.length, types.length, names.length].map((count) => integer(count, 4)),
    ...changes.map(({ start }) => integer(start, timeBytes)),
    Buffer.from(changes.map((change) => types.findIndex((type) => keyOf(type) === keyOf(change)))),
    ...types.flatMap(({ offset, isDst, name }) => [
      integer(offset, 4),
      Buffer.from([Number(isDst), names.indexOf(`${name}\0`)]),
    ]),
    Buffer.from(names),
  ]);
}

function tzif(periods: Period[]): Buffer {
  const { listed, footer } = withFooter(periods);
  const until2038 = periods.filter(({ start }) => start < 2 ** 31);
  return Buffer.concat([block(until2038, 4), block(listed, 8), Buffer.from(`\n${footer}\n`)]);
}

/** A zip with a file for each zone. */
export function buildTimeZones(): Uint8Array {
  const zones: Record<string, ZoneLine[] | string> = JSON.parse(
    readFileSync(ZONE_SOURCES.offsets, "utf8"),
  ).zones;
  const linesOf = (key: string): ZoneLine[] => {
    const zone = zones[key] ?? [];
    return typeof zone === "string" ? linesOf(zone) : zone;
  };
  const files = moment.tz.names().map((key) => [key, tzif(periodsOf(key, linesOf(key)))]);
  return zipSync(Object.fromEntries(files), { mtime: "2000-01-01" });
}
