export function isTimezone(name: unknown): name is string {
  try {
    return typeof name === "string" && Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

/** The zone of this browser or terminal, if it has a usable one. */
export function localTimezone(): string | undefined {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return isTimezone(timeZone) ? timeZone : undefined;
}

/** ISO 8601 as a clock in that zone shows it, such as 2026-03-01T09:30:00+08:00. */
export function isoIn(timeZone: string, at: Date): string {
  const zone = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).format(at);
  const offset = /[+-]\d\d:\d\d/.exec(zone)?.[0] ?? "+00:00";
  const offsetMs = -Date.parse(`1970-01-01T00:00:00${offset}`);
  return new Date(at.getTime() + offsetMs).toISOString().slice(0, 19) + offset;
}
