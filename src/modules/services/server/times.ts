import { ApiError } from "../../../shared/errors.ts";

const UNIT_MS: Record<string, number> = {
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 7 * 86_400_000,
  y: 365 * 86_400_000,
};

const PART = /(\d+(?:\.\d+)?)(ms|[smhdwy])/g;

/** Such as `90s` or `1h30m`. */
export function durationMs(text: string): number | undefined {
  if (text === "" || text.replace(PART, "") !== "") return undefined;
  return [...text.matchAll(PART)].reduce(
    (sum, [, count, unit = ""]) => sum + Number(count) * (UNIT_MS[unit] ?? 0),
    0,
  );
}

/** Turns `now`, `now-30m` or `now+2h` into ISO 8601, and leaves any other value as it is. */
export function absoluteTime<T>(value: T, now: number): T | string {
  // In a URL's query, a `+` that was not encoded arrives as a space.
  const found = typeof value === "string" && /^now(?:\(\))?\s*([+-]?)\s*(.*)$/is.exec(value.trim());
  if (!found) return value;
  const [, sign, rest = ""] = found;
  const ms = sign || rest ? durationMs(rest.replace(/[DHSWY]/g, (unit) => unit.toLowerCase())) : 0;
  const time = new Date(now + (sign === "-" ? -1 : 1) * (ms ?? Number.NaN));
  if (!Number.isNaN(time.getTime())) return time.toISOString();
  throw new ApiError(
    "invalid_request",
    `"${value}" is not a time. Write now, now-30m or now+2h, with the unit s, m, h, d, w or y, or give ISO 8601.`,
  );
}

/** The URL with those of its parameters made absolute. */
export function withAbsoluteTimes(url: URL, names: string[], now: number): URL {
  const next = new URL(url);
  for (const name of names) {
    const given = url.searchParams.get(name);
    if (given !== null) next.searchParams.set(name, absoluteTime(given, now));
  }
  return next;
}
