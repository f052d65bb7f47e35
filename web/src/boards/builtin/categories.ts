import { timesIn } from "../../../../src/modules/boards/shared/cells.ts";
import type { Rows } from "../../../../src/shared/tables.ts";
import { chartText, type Row } from "./rows.ts";
import { withMissingSteps } from "./time/gaps.ts";
import { viewerZone } from "./time/viewer-zone.ts";
import { formatTime, grainOf, instantOf } from "./time/zone.ts";

export interface Categories {
  names: string[];
  /** Set if they are numbers at uneven steps, which equal places would distort. */
  numbers?: number[];
  placeOf(row: Row): number | undefined;
}

/** Such as 202612 and 20261231, after which the next one is not far off. */
const DATE_AS_NUMBER = /^(19|20)\d\d[0-5]\d([0-3]\d)?$/;

function unevenNumbers(keys: string[]): number[] | undefined {
  const numbers = keys.map(Number);
  const [first = 0, second = 0] = numbers;
  const step = second - first;
  const isEven = numbers.every((each, at) => at < 2 || Math.abs((each - first) / step - at) < 0.01);
  return isEven || keys.every((key) => DATE_AS_NUMBER.test(key)) ? undefined : numbers;
}

/** `rows` keeps the order of the rows. `steps` puts numbers and times in theirs, with a place for each missing time. */
export function categoriesOf({ columns, rows }: Rows, column: string, order: "rows" | "steps"): Categories {
  const at = columns.indexOf(column);
  const times = timesIn(rows, at, column);
  const zone = viewerZone();
  const instants = new Map([...(times ?? [])].map(([cell, time]) => [cell, instantOf(time, zone)]));
  const keyOf = (row: Row): string | number => instants.get(row[at] ?? null) ?? String(row[at] ?? "");
  const grain = grainOf(times?.values() ?? []);

  let keys = [...new Set(rows.map(keyOf))];
  let numbers: number[] | undefined;
  if (order === "steps" && times) {
    const known = keys.filter((key) => typeof key === "number").sort((a, b) => a - b);
    keys = [...withMissingSteps(known, grain, zone), ...keys.filter((key) => key === "")];
  } else if (order === "steps" && rows.every((row) => typeof row[at] === "number")) {
    keys.sort((a, b) => Number(a) - Number(b));
    numbers = unevenNumbers(keys.map(String));
  } else if (order === "steps" && keys.every((key) => /^\d{4}-[QW]?\d/.test(String(key)))) keys.sort();

  const places = new Map(keys.map((key, place) => [key, place]));
  return {
    names: keys.map((key) => (typeof key === "number" ? formatTime(key, grain, zone) : chartText(key))),
    numbers,
    placeOf: (row) => places.get(keyOf(row)),
  };
}
