import { sum } from "es-toolkit";
import stringWidth from "string-width";
import type { Cell } from "../../api/data.ts";
import { oneLine } from "./plain-text.ts";

const GAP = "  ";

/** Narrower than this, a column says nothing, and the lines may as well wrap. */
const NARROWEST = 16;

const graphemes = new Intl.Segmenter();

export function clipToWidth(text: string, width: number): string {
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

/** Narrows the widest columns until the table fits. */
function narrowed(widths: number[], room: number): number[] {
  const capped = (cap: number): number[] => widths.map((width) => Math.min(width, cap));
  let cap = room;
  while (cap > NARROWEST && sum(capped(cap)) + GAP.length * (widths.length - 1) > room) cap--;
  return capped(cap);
}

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
  return lines.map((line) => line.map(align).join(GAP).trimEnd()).join("\n");
}
