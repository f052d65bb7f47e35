// Apart from the plan's schemas, so that the web app can import it without zod.

/** The chosen writes, and all that need one of them. `writes` are in order. */
export function withDependents(
  writes: { number: number; needs: number[] }[],
  chosen: Iterable<number>,
): Set<number> {
  const all = new Set(chosen);
  for (const { number, needs } of writes) if (needs.some((needed) => all.has(needed))) all.add(number);
  return all;
}
