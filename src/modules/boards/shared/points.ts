// Which rows of a widget fall on one point, and joining them.

import { uniq } from "es-toolkit";
import type { Cell, Rows } from "../../../shared/tables.ts";
import type { Aggregate, WidgetRows } from "../contract/widgets.ts";
import { isBlank, numberOf, timesIn } from "./cells.ts";

export type Config = Readonly<Record<string, unknown>>;

interface Roles {
  /** The options whose columns say where a point is. */
  place: string[];
  /** The options whose columns give its numbers. */
  measures: string[];
}

const ON_AXES: Roles = { place: ["x", "series"], measures: ["y"] };

/** The types that can join rows. */
const ROLES = new Map<string, Roles>([
  ["bar-chart", ON_AXES],
  ["line-chart", ON_AXES],
  ["area-chart", ON_AXES],
  ["pie-chart", { place: ["label"], measures: ["value"] }],
  ["heatmap", { place: ["x", "y"], measures: ["value"] }],
  ["stat", { place: [], measures: ["value", "previous"] }],
  ["infographic", { place: ["label"], measures: ["value"] }],
]);

export const rolesOf = (type: string): Roles | undefined => ROLES.get(type);

export const namedBy = (config: Config, options: string[]): string[] =>
  uniq(options.flatMap((option) => [config[option] ?? []].flat().map(String)));

/** A number for each row, from 0 up. Rows with the same number are in one group. */
export interface Groups {
  of: number[];
  count: number;
}

function numbered(keys: unknown[]): Groups {
  const seen = new Map<unknown, number>();
  const of = keys.map((key) => seen.get(key) ?? seen.set(key, seen.size).size - 1);
  return { of, count: seen.size };
}

/** Cells are alike if they read the same, or are one instant. */
function byColumn({ columns, rows }: Rows, name: string): Groups {
  const place = columns.indexOf(name);
  const times = timesIn(rows, place, name);
  return numbered(rows.map((row) => times?.get(row[place] ?? null)?.at ?? String(row[place] ?? "")));
}

export const splitBy = (groups: Groups, more: Groups): Groups =>
  numbered(groups.of.map((group, at) => group * more.count + (more.of[at] ?? 0)));

export const groupsBy = (data: Rows, names: string[]): Groups =>
  names.length > 0
    ? names.map((name) => byColumn(data, name)).reduce(splitBy)
    : numbered(data.rows.map(() => 0));

/** The rows of each group, in the order in which they come. */
export function rowsBy(data: Rows, names: string[]): Cell[][][] {
  const { of, count } = groupsBy(data, names);
  const groups = Array.from({ length: count }, (): Cell[][] => []);
  for (const [at, row] of data.rows.entries()) groups[of[at] ?? 0]?.push(row);
  return groups;
}

/** Makes up for each addition's rounding, so that a thousand times 0.1 is 100. */
export function total(numbers: number[]): number {
  let [sum, lost] = [0, 0];
  for (const each of numbers) {
    const next = sum + each;
    lost += Math.abs(sum) >= Math.abs(each) ? sum - next + each : each - next + sum;
    sum = next;
  }
  return sum + lost;
}

/** As in SQL, a blank is not counted, and the sum of nothing is null. */
function join(cells: Cell[], aggregate: Aggregate): Cell {
  if (aggregate === "count") return cells.filter((cell) => !isBlank(cell)).length;
  if (aggregate === "first" || aggregate === "last") return cells.at(aggregate === "first" ? 0 : -1) ?? null;
  const numbers = cells.map(numberOf).filter((each) => each !== null);
  if (numbers.length === 0) return null;
  if (aggregate === "sum" || aggregate === "avg")
    return total(numbers) / (aggregate === "avg" ? numbers.length : 1);
  return numbers.reduce((a, b) => Math[aggregate](a, b));
}

/** Where a measure is. A joined one comes last if its column also places the point, as in a count of `status` by `status`. */
export const measureAt = ({ columns, joined }: WidgetRows, name: string | undefined): number =>
  joined ? columns.lastIndexOf(name ?? "") : columns.indexOf(name ?? "");

/** One row for each point, by `config.aggregate`. With nothing to join, the same rows come back, with no `joined`. */
export function joinRows(type: string, config: Config, data: WidgetRows): WidgetRows {
  const roles = rolesOf(type);
  const aggregate = config.aggregate as Aggregate | undefined;
  if (!roles || !aggregate || data.joined) return data;
  const [place, measures] = [namedBy(config, roles.place), namedBy(config, roles.measures)];
  if (type === "stat" && aggregate === "count" && data.rows.length === 0)
    return { ...data, columns: measures, rows: [measures.map(() => 0)], joined: { fewest: 0, most: 0 } };
  const points = rowsBy(data, place);
  if (points.length === 0 || (points.length === data.rows.length && aggregate !== "count")) return data;

  const kept = uniq([...place, ...namedBy(config, ["detail"])]);
  const placesOf = (names: string[]): number[] => names.map((name) => data.columns.indexOf(name));
  const [keptAt, measuresAt] = [placesOf(kept), placesOf(measures)];
  const rows = points.map((point) => {
    const cellsAt = (at: number): Cell[] => point.map((row) => row[at] ?? null);
    // A detail is shown only if it is true of all the rows.
    const shared = keptAt.map((at, nth) =>
      nth < place.length || uniq(cellsAt(at)).length === 1 ? (point[0]?.[at] ?? null) : null,
    );
    return [...shared, ...measuresAt.map((at) => join(cellsAt(at), aggregate))];
  });
  const sizes = points.map(({ length }) => length);
  const joined = {
    fewest: sizes.reduce((a, b) => Math.min(a, b)),
    most: sizes.reduce((a, b) => Math.max(a, b)),
  };
  return { ...data, columns: [...kept, ...measures], rows, joined };
}
