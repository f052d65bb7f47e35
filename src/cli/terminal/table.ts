import { sum } from "es-toolkit";
import stringWidth from "string-width";
import type { Cell } from "../../shared/tables.ts";
import { oneLine } from "./plain-text.ts";

const GAP = "  ";

/** Columns are not cut below this width. The table is split into blocks instead. */
const NARROWEST = 20;

const graphemes = new Intl.Segmenter();

function clipToWidth(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let kept = "";
  let room = width - 1;
  for (const { segment } of graphemes.segment(text)) {
    room -= stringWidth(segment);
    if (room < 0) break;
    kept += segment;
  }
  return `${kept}…`;
}

const lineWidth = (widths: number[]): number => sum(widths) + GAP.length * (widths.length - 1);

/** Narrows the widest columns until the table fits. If it never would, only very long cells are cut. */
function narrowed(widths: number[], room: number): number[] {
  const capped = (cap: number): number[] => widths.map((width) => Math.min(width, cap));
  for (let cap = room; cap >= NARROWEST; cap--) {
    if (lineWidth(capped(cap)) <= room) return capped(cap);
  }
  return capped(Math.max(Math.floor((room - GAP.length) / 2), 1));
}

/** Splits the columns into groups that each fit. The first column leads every group, to name the rows. */
function columnGroups(widths: number[], room: number): number[][] {
  let group = [0];
  const groups = [group];
  for (let column = 1; column < widths.length; column++) {
    if (lineWidth([...group, column].map((index) => widths[index] ?? 0)) <= room) group.push(column);
    else {
      group = [0, column];
      groups.push(group);
    }
  }
  return groups;
}

/** One record, a field to a line. */
export const formatFields = (fields: Record<string, Cell>): string =>
  formatTable(
    undefined,
    Object.entries(fields).map(([name, value]) => [name, String(value ?? "-")]),
  );

/** Aligns rows by display width, with numbers to the right. Cells are cut only to fit a terminal. */
export function formatTable(header: string[] | undefined, rows: Cell[][]): string {
  const lines = [...(header ? [header] : []), ...rows].map((row) =>
    row.map((cell) => oneLine(String(cell ?? "NULL"))),
  );
  const columns = (lines[0] ?? []).map((_, index) => index);
  const natural = columns.map((index) =>
    lines.reduce((widest, line) => Math.max(widest, stringWidth(line[index] ?? "")), 0),
  );
  const room = process.stdout.isTTY && process.stdout.columns;
  const widths = room ? narrowed(natural, room) : natural;
  const isNumeric = columns.map(
    (index) =>
      rows.some((row) => typeof row[index] === "number") &&
      rows.every((row) => typeof row[index] !== "string"),
  );

  const align = (cell: string, index: number): string => {
    const width = widths[index] ?? 0;
    const text = clipToWidth(cell, width);
    const padding = " ".repeat(width - stringWidth(text));
    return isNumeric[index] ? padding + text : text + padding;
  };
  const format = (group: number[]): string =>
    lines
      .map((line) =>
        group
          .map((index) => align(line[index] ?? "", index))
          .join(GAP)
          .trimEnd(),
      )
      .join("\n");
  return (room ? columnGroups(widths, room) : [columns]).map(format).join("\n\n");
}
