import type { Cell, Rows } from "../../../../src/shared/tables.ts";
import { formatNumber } from "../../lib/format.ts";

export type Row = Cell[];

/** Mid-tones, which stand out from the light background and the dark. */
export const PALETTE =
  "#6366f1 #14b8a6 #f59e0b #ec4899 #38a3f1 #84b926 #a970f0 #f0714f #8793a8 #c9a66b".split(" ");

export const colourAt = (index: number): string => String(PALETTE[index % PALETTE.length]);

export const cellIn = ({ columns }: Rows, row: Row | undefined, column: string | undefined): Cell =>
  row?.[columns.indexOf(column ?? "")] ?? null;

export const namesColumn = (config: object, column: string): boolean =>
  Object.values(config).flat().includes(column);

export const textIn = (data: Rows, row: Row, column: string | undefined): string =>
  String(cellIn(data, row, column) ?? "");

/** A service may give its numbers as text. */
export function numberIn(data: Rows, row: Row | undefined, column: string | undefined): number | null {
  const cell = cellIn(data, row, column);
  return cell !== null && String(cell).trim() !== "" && Number.isFinite(Number(cell)) ? Number(cell) : null;
}

/** Null, and not 0, when there is nothing to add up, so that a line shows a gap. */
export function sumIn(data: Rows, rows: Row[] | undefined, column: string): number | null {
  const numbers = (rows ?? []).flatMap((row) => numberIn(data, row, column) ?? []);
  return numbers.length > 0 ? numbers.reduce((sum, each) => sum + each) : null;
}

/** ECharts reads `{name|text}` as markup. A word joiner, which has no width, stops it. */
export const chartText = (text: string): string => text.replaceAll("{", "{\u2060") || "–";

export const groupsIn = (data: Rows, rows: Row[], column: string | undefined): Map<string, Row[]> =>
  Map.groupBy(rows, (row) => chartText(textIn(data, row, column)));

export function formatFigure(value: number | null | undefined, unit = "", isShort = false): string {
  if (typeof value !== "number") return "–";
  const size = Math.abs(value);
  const digits = formatNumber(size, {
    notation: isShort ? "compact" : "standard",
    ...(size < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 }),
  });
  const sign = value < 0 ? "-" : "";
  if (/^\p{Sc}$/u.test(unit)) return sign + unit + digits;
  return sign + digits + (/^[a-z]/i.test(unit) ? ` ${unit}` : unit);
}

export const tabulate = (records: Record<string, unknown>[]): Rows => {
  const columns = [...new Set(records.flatMap(Object.keys))];
  return { columns, rows: records.map((each) => columns.map((name) => each[name] as Cell)), complete: true };
};
