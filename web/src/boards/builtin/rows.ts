import type { WidgetRows } from "../../../../src/modules/boards/contract/widgets.ts";
import { numberOf } from "../../../../src/modules/boards/shared/cells.ts";
import { measureAt } from "../../../../src/modules/boards/shared/points.ts";
import type { Cell, Rows } from "../../../../src/shared/tables.ts";

export type Row = Cell[];

/** Mid-tones, which stand out from the light background and the dark. */
export const PALETTE =
  "#6366f1 #14b8a6 #f59e0b #ec4899 #38a3f1 #84b926 #a970f0 #f0714f #8793a8 #c9a66b".split(" ");

/** Past the palette, each hue is a golden angle from the last, so that none comes twice. */
export const colourAt = (index: number): string =>
  PALETTE[index] ?? `hsl(${Math.round(index * 137.5) % 360}, 58%, ${index % 2 ? 46 : 62}%)`;

export const cellIn = ({ columns }: Rows, row: Row | undefined, column: string | undefined): Cell =>
  row?.[columns.indexOf(column ?? "")] ?? null;

export const namesColumn = (config: object, column: string): boolean =>
  Object.values(config).flat().includes(column);

export const textIn = (data: Rows, row: Row, column: string | undefined): string =>
  String(cellIn(data, row, column) ?? "");

export const numberIn = (data: WidgetRows, row: Row | undefined, column: string | undefined): number | null =>
  numberOf(row?.[measureAt(data, column)]);

/** ECharts reads `{name|text}` as markup. A word joiner, which has no width, stops it. */
export const chartText = (text: string): string => text.replaceAll("{", "{\u2060") || "–";

export const tabulate = (records: Record<string, unknown>[]): Rows => {
  const columns = [...new Set(records.flatMap(Object.keys))];
  return { columns, rows: records.map((each) => columns.map((name) => each[name] as Cell)), complete: true };
};
