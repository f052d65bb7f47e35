import { countBy, maxBy, sumBy } from "es-toolkit";
import Papa from "papaparse";
import { formatBytes, LIMITS } from "../../../../shared/limits.ts";
import type { ReadOptions } from "../../contract/imports.ts";
import { countLines, quoted, type Row, refusal, type Source } from "./source.ts";
import { textPieces } from "./text.ts";

/** The earlier wins a tie. The last is for `a, "b, c"`, where a space hides the quote from the parser. */
const DELIMITERS = ["\t", ";", ",", "|", ", "];
const NAMED: Record<string, string> = {
  tab: "\t",
  "\\t": "\t",
  comma: ",",
  semicolon: ";",
  pipe: "|",
  space: " ",
};
const SAMPLE_ROWS = 100;

/** Exports, ours among them, put a quote before text that a spreadsheet would run as a formula. */
const GUARDED = /^'[=+\-@\t\n]/;

/** How many rows agree on a width, if the delimiter splits the file at all. */
function agreement(start: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(start, { delimiter, newline: "\n", preview: SAMPLE_ROWS });
  const widths = data.filter((row) => row.length > 1 || row[0]?.trim()).map((row) => row.length);
  const first = widths.findIndex((width) => width > 1);
  if (first < 0) return 0;
  const agreeing = Math.max(
    ...Object.values(
      countBy(
        widths.filter((width) => width > 1),
        String,
      ),
    ),
  );
  // If the first line does not split, most later lines must. Otherwise the character is only part of the text.
  return first === 0 || (agreeing > 1 && agreeing * 2 > widths.length - first) ? agreeing : 0;
}

function delimiterOf(start: string, option: string | undefined): string {
  const given = option === undefined ? /^"?sep=(.)"?\n/i.exec(start)?.[1] : (NAMED[option] ?? option);
  if (given && /["\r\n\ufeff]/.test(given)) {
    throw refusal(
      `${JSON.stringify(given)} cannot separate cells. Give another, such as delimiter=semicolon.`,
    );
  }
  const scored = DELIMITERS.map((delimiter) => ({ delimiter, score: agreement(start, delimiter) }));
  const best = maxBy(scored, ({ score }) => score);
  return given ?? (best?.score ? best.delimiter : ",");
}

function* parse(pieces: Iterable<string>, delimiter: string, notes: Set<string>): Generator<Row> {
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  let line = 1;
  let rest = "";

  function* take(text: string, isLast: boolean): Generator<Row> {
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, !isLast);
    const hasQuotes = text.includes('"');
    const hasGuards = /'[=+\-@\t\n]/.test(text);
    for (const [index, cells] of data.entries()) {
      if (errors[0]?.row === index) {
        const value = quoted(text.slice((errors[0].index ?? 1) - 1).split("\n", 1)[0]);
        throw refusal(
          `Line ${line} has a quote that does not close at the end of its cell: ${value}. Double any quote inside a cell, or name the separator, as in delimiter=semicolon.`,
        );
      }
      yield { line, cells: hasGuards ? cells.map(unguard) : cells };
      line += 1 + (hasQuotes ? sumBy(cells, countLines) : 0);
    }
    rest = text.slice(meta.cursor);
  }

  function unguard(cell: string): string {
    if (!GUARDED.test(cell)) return cell;
    notes.add("Removed the quote that keeps a spreadsheet from running text as a formula, as in '=A1.");
    return cell.slice(1);
  }

  for (const piece of pieces) {
    yield* take(rest + piece, false);
    if (rest.length > LIMITS.sqlValueBytes) {
      throw refusal(
        `The row at line ${line} is longer than ${formatBytes(LIMITS.sqlValueBytes)}. Look for a quote that never closes.`,
      );
    }
  }
  yield* take(rest, true);
}

export function csvSource(bytes: Uint8Array, start: string, options: ReadOptions): Source {
  const delimiter = delimiterOf(start, options.delimiter);
  const notes = new Set<string>();
  return { delimiter, notes, rows: () => parse(textPieces(bytes, options.encoding), delimiter, notes) };
}
