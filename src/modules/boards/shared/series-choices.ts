import type { Rows } from "../../../shared/tables.ts";
import { type Groups, groupsBy, splitBy } from "./points.ts";

/** Each column costs a pass over the rows. */
const COLUMNS_TRIED = 40;
const MOST_COLUMNS = 12;

/**
 * The ways to give each row a point of its own, where the columns of `place` do not: each of `candidates` that does it
 * alone, or else one set of them with none to spare, as a metric with several labels needs.
 */
export function seriesChoices(data: Rows, place: string[], candidates: string[]): string[][] {
  const points = groupsBy(data, place);
  const columns = candidates
    .slice(0, COLUMNS_TRIED)
    .map((name) => ({ name, groups: groupsBy(data, [name]) }));
  const tellsApart = (set: { groups: Groups }[]): boolean =>
    set.map(({ groups }) => groups).reduce(splitBy, points).count === data.rows.length;

  const alone = columns.filter((column) => tellsApart([column]));
  if (alone.length > 0) return alone.map(({ name }) => [name]);

  let [set, apart] = [columns.slice(0, 0), points];
  for (const column of columns) {
    const finer = splitBy(apart, column.groups);
    if (finer.count > apart.count) [set, apart] = [[...set, column], finer];
  }
  if (apart.count < data.rows.length || set.length > MOST_COLUMNS) return [];
  for (const column of set) {
    const others = set.filter((each) => each !== column);
    if (tellsApart(others)) set = others;
  }
  return [set.map(({ name }) => name)];
}
