const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;
/** Spreadsheets disagree about the days before 1 March 1900. */
const FIRST_SERIAL = 61;

/** A spreadsheet keeps thousandths of a second, so a finer time does not match, and stays text. */
const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.(\d{1,3}))?)?(Z|[-+]\d\d:\d\d)?)?$/;
const CLOCK = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d$/;

/** An ISO date or time as a spreadsheet's count of days. A cell has no time zone, so the format shows the offset. */
export function dateCellOf(text: string): { serial: number; format: string } | undefined {
  if (CLOCK.test(text)) return { serial: Date.parse(`1970-01-01T${text}Z`) / DAY_MS, format: "hh:mm:ss" };
  const [, day, clock, seconds = "", fraction, zone] = ISO.exec(text) ?? [];
  if (!day) return undefined;
  const date = new Date(`${day}T${clock ?? "00:00"}${seconds}Z`);
  const serial = date.getTime() / DAY_MS + SERIAL_OF_1970;
  // 30 February would be taken for a day in March.
  if (!(serial >= FIRST_SERIAL) || !date.toISOString().startsWith(day)) return undefined;
  const time = ` hh:mm:ss${fraction ? `.${"0".repeat(fraction.length)}` : ""}${zone ? `"${zone}"` : ""}`;
  return { serial, format: `yyyy-mm-dd${clock ? time : ""}` };
}
