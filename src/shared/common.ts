import { z } from "zod";
import { formatBytes, LIMITS } from "./limits.ts";
import { jsonBytes } from "./text.ts";
import { isTimezone } from "./timezone.ts";

export const Id = z.guid("Expected a UUID").toLowerCase();

export const Timestamp = z.iso.datetime();

export const Timezone = z
  .string()
  .trim()
  .max(100)
  .refine(isTimezone, "Expected a time zone, such as Europe/Berlin");

export const JsonObject = z.record(z.string(), z.unknown());
export type JsonObject = z.infer<typeof JsonObject>;

export const Metadata = JsonObject.refine(
  (value) => jsonBytes(value) <= LIMITS.metadataBytes,
  `Larger than the limit of ${formatBytes(LIMITS.metadataBytes)}`,
);

/** One line of text that a person chose, such as a name. */
export const Label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, "Control characters are not allowed");

/** Python clients send `null` for an option that was not given. */
export const withDefault = <T extends z.ZodType>(schema: T, fallback: z.output<T>) =>
  schema.nullish().transform((value): NonNullable<z.output<T>> => (value ?? fallback) as never);

export const limit = (fallback: number) =>
  withDefault(z.coerce.number<number | string>().int().min(1).max(LIMITS.pageItems), fallback);

export const offset = withDefault(z.coerce.number<number | string>().int().min(0), 0);

/** A boolean in a query string: `1`, `true`, `0` or `false`. */
export const Flag = z.stringbool().default(false);

/** The cursor of a list that is ordered by a number. */
export const NumberCursor = z.coerce.number<number | string>().int().min(0).optional();

export const pageOf = <T extends z.ZodType>(item: T) =>
  z.object({ items: z.array(item), next: z.string().nullable() });

export interface Page<T> {
  items: T[];
  next: string | null;
}

/** Makes a page from rows that were fetched with a limit of `size + 1`. */
export function toPage<T>(rows: T[], size: number, cursorOf: (last: T) => string | number): Page<T> {
  const items = rows.slice(0, size);
  const last = items.at(-1);
  return { items, next: rows.length > size && last ? String(cursorOf(last)) : null };
}

/** A list that is short enough to need no paging. */
export const onePage = <T>(items: T[]): Page<T> => ({ items, next: null });

export const NodeId = z
  .string()
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}$/u, "Expected up to 64 letters, digits, _, . and -");

export const Token = z.object({ token: z.string().max(200) });
