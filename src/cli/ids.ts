import { CliError } from "./failure.ts";

const SHORTEST_PART = 4;

/** The end of an id, because ids that were made close in time all start alike. */
export const shortId = (id: string | null): string => id?.slice(-8) ?? "";

export const isWholeId = (text: string): boolean => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);

const isPartOf = (id: string, part: string): boolean =>
  part.length >= SHORTEST_PART && (id.startsWith(part) || id.endsWith(part));

/** Turns the start or the end of an id into the whole id. `known` is only read for such a part. */
export async function expandId(kind: string, typed: string, known: () => Promise<string[]>): Promise<string> {
  const part = typed.toLowerCase();
  if (isWholeId(part)) return part;
  if (part.length < SHORTEST_PART || /[^0-9a-f-]/.test(part)) {
    const hint = `Give the id, or at least ${SHORTEST_PART} characters from its start or end.`;
    throw new CliError("usage", `"${typed}" is not a ${kind} id.`, hint);
  }
  const [match, ...others] = new Set((await known()).filter((id) => isPartOf(id, part)));
  if (!match)
    throw new CliError("not_found", `No recent ${kind} has an id that starts or ends with "${typed}".`);
  if (others.length > 0)
    throw new CliError("usage", `"${typed}" matches ${others.length + 1} ${kind}s.`, "Give more of the id.");
  return match;
}

/**
 * Finds one item by its name or a part of its id. Text that matches one item's name and another's id is refused,
 * since a name can imitate an id.
 */
export function pickOne<T>(
  kind: string,
  typed: string,
  items: T[],
  namesOf: (item: T) => [id: string, name: string | null],
): T {
  const wanted = typed.toLowerCase();
  const matches = items.filter((item) => {
    const [id, name] = namesOf(item);
    return isPartOf(id, wanted) || (!isWholeId(wanted) && name?.toLowerCase() === wanted);
  });
  const [match, ...others] = matches;
  if (!match) throw new CliError("not_found", `There is no ${kind} "${typed}".`);
  if (others.length === 0) return match;
  const ids = matches.map((item) => shortId(namesOf(item)[0])).join(", ");
  throw new CliError("usage", `"${typed}" matches ${matches.length} ${kind}s.`, `Give an id: ${ids}.`);
}
