// Secrets in a table's column, whether it was saved as CSV or printed by a program. Every other character is kept, which a CSV parser would not do.

import { isProse, isSecretInText, mentionsSecret, secrecyOf } from "./names.ts";
import type { Hide } from "./placeholder.ts";

const SEPARATORS = [/\t/, /(?<!\\)\|/, /;/, /,/, / {2,}/];

/** A horizontal rule under a header or around a table. */
const RULE = /^[\s|+:=-]*$/;

const MAX_HEADING_CHARS = 60;

/** Cells and the separators between them, in turn. `isOpen` says that the line starts inside a quoted cell. */
function piecesOf(line: string, separator: RegExp, isOpen = false): { pieces: string[]; isOpen: boolean } {
  const pieces = [""];
  for (const [at, piece] of line.split(new RegExp(`(${separator.source})`)).entries()) {
    if (at % 2 === 1 && !isOpen) {
      pieces.push(piece, "");
      continue;
    }
    const soFar = pieces.pop() + piece;
    pieces.push(soFar);
    // A quote inside a bare cell, as in 19", opens nothing.
    if ((isOpen || /^\s*"/.test(soFar)) && piece.split('"').length % 2 === 0) isOpen = !isOpen;
  }
  return { pieces, isOpen };
}

const contentOf = (cell: string): string => cell.trim().replace(/^"(.*)"$/, "$1");

const cellsOf = (line: string, separator: RegExp): string[] =>
  piecesOf(line, separator)
    .pieces.filter((_piece, at) => at % 2 === 0)
    .map(contentOf);

interface Header {
  separator: RegExp;
  names: string[];
}

const isHeading = (name: string): boolean =>
  name.length <= MAX_HEADING_CHARS && !/[=:{}[\]`]|\w\(|\. /.test(name);

/**
 * A header is a row of short names, one of which is a secret's. If it could be a list in prose or code, the next row
 * must have as many cells.
 */
function headerAt(lines: string[], at: number): Header | undefined {
  const [line = "", next = ""] = [lines[at], lines[at + 1]];
  if (!mentionsSecret(line)) return undefined;
  const isRuled = next.includes("-") && RULE.test(next);
  if (/^[\s|]/.test(line.replace(/^\ufeff/, "")) && !isRuled) return undefined;
  for (const separator of SEPARATORS) {
    const names = cellsOf(line, separator);
    if (names.length < 2 || !names.every(isHeading) || !names.some(secrecyOf)) continue;
    const isPlainCsv = !/[,;] | {2}|[,;]\s*$/.test(line);
    const isLikeNext =
      cellsOf(next, separator).length === names.length && !isProse(line.replace(/\P{ASCII}/gu, ""));
    if (isRuled || isPlainCsv || isLikeNext) return { separator, names };
  }
  return undefined;
}

export function hideInTables(lines: string[], hide: Hide): void {
  let header: Header | undefined;
  let [column, isOpen] = [0, false];
  for (const [at, line] of lines.entries()) {
    if (!header || (!isOpen && !header.separator.test(line))) {
      // An empty line ends a printed table, but not a CSV or TSV file.
      const isGap = line.trim() === "" ? header?.separator.test("\t;,") : RULE.test(line);
      if (!isGap) header = headerAt(lines, at);
      continue;
    }
    const { names, separator } = header;
    const row = piecesOf(line, separator, isOpen);
    // In a space-separated table an empty cell is invisible, so columns are counted from the row's end.
    const spare = names.length - (row.pieces.length + 1) / 2;
    const first = isOpen ? column : separator.test("  ") ? spare : 0;
    [column, isOpen] = [first + (row.pieces.length - 1) / 2, row.isOpen];
    if (RULE.test(line)) continue;
    lines[at] = row.pieces
      .map((piece, place) => {
        const value = contentOf(piece);
        return place % 2 === 0 && isSecretInText(names[first + place / 2] ?? "", value)
          ? piece.replace(value, hide)
          : piece;
      })
      .join("");
  }
}
