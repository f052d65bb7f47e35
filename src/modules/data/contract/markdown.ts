import type { Cell } from "../../../shared/tables.ts";

/** Escapes text so that it cannot end a table's cell, or become a link, an image or HTML. */
export const markdownText = (cell: Cell): string =>
  String(cell ?? "")
    .replace(/[\\|`*[\]<~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/\r\n?|\n/g, "<br>");

export const markdownRow = (row: Cell[]): string => `| ${row.map(markdownText).join(" | ")} |\n`;

export const markdownTable = (columns: string[], rows: Cell[][]): string =>
  [columns, columns.map(() => "---"), ...rows].map(markdownRow).join("");
