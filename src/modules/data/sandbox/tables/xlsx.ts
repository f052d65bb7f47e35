// Streamed, since an isolate has 128 MB and read-excel-file, which holds the whole sheet, took 845 MB for a
// workbook of 16 MB.
import { once } from "es-toolkit";
import { type Attributes, readWhole, readXml, unescapeXml } from "../../../../core/sandbox/xml.ts";
import { DamagedFile, entryText, zipEntries } from "../../../../core/sandbox/zip.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../../shared/limits.ts";
import type { ReadOptions } from "../../contract/imports.ts";
import { columnOf, mergesIn, withCopies } from "./merges.ts";
import { builtInFormat, type Format, formatOf } from "./number-formats.ts";
import { filledOf, quoted, type RawCell, type Row, refusal, type Source } from "./source.ts";

/** A sheet is streamed, so its limit bounds time. The other parts are held in memory, so theirs is lower. */
const SHEET_BYTES = 6 * LIMITS.fileBytes;
const KEPT_BYTES = LIMITS.fileBytes;
const LAST_COLUMN = 16_384;
const SAMPLE_ROWS = 50;
const DAYS_FROM_1900_TO_1904 = 1462;

export interface Workbook {
  part(name: string | undefined, maxBytes?: number): Iterable<string>;
  sheets: { name: string; path: string | undefined; isHidden: boolean }[];
  strings: string[];
  formats: (Format | undefined)[];
}

/** Excel writes `_x000D_` for a control character. */
const unescapeControls = (text: string): string =>
  text.includes("_x")
    ? text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    : text;

/** Joins the runs of a rich text string, leaving out the phonetic guide (`rPh`) that Japanese text may have. */
function richText(): { open(tag: string): void; close(tag: string, text: string): void; take(): string } {
  let [joined, isPhonetic] = ["", false];
  return {
    open(tag) {
      isPhonetic ||= tag === "rPh";
    },
    close(tag, text) {
      if (tag === "rPh") isPhonetic = false;
      else if (tag === "t" && !isPhonetic) joined += text;
    },
    take() {
      const text = joined;
      joined = "";
      return unescapeControls(text);
    },
  };
}

function sharedStrings(pieces: Iterable<string>): string[] {
  const strings: string[] = [];
  const { open, close, take } = richText();
  readWhole(pieces, { open, close: (tag, text) => (tag === "si" ? strings.push(take()) : close(tag, text)) });
  return strings;
}

/** The attributes of each `tag`, or of those in a `list`. */
function tagsIn(pieces: Iterable<string>, tag: string, list?: string): Attributes[] {
  const found: Attributes[] = [];
  let isWithin = list === undefined;
  readWhole(pieces, {
    open(name, attributes) {
      isWithin ||= name === list;
      if (isWithin && name === tag) found.push(attributes());
    },
    close(name) {
      isWithin &&= name !== list;
    },
  });
  return found;
}

export async function openWorkbook(bytes: Uint8Array): Promise<Workbook> {
  const entries = new Map((await zipEntries(bytes)).map((entry) => [entry.name.toLowerCase(), entry]));
  function* part(name = "", maxBytes = KEPT_BYTES): Generator<string> {
    const entry = entries.get(name.toLowerCase());
    if (!entry) return;
    if (entry.size > maxBytes) {
      throw new ApiError(
        "too_large",
        `The workbook's ${entry.name} unpacks to ${formatBytes(entry.size)}, past the limit of ${formatBytes(maxBytes)}. Save the sheet as CSV.`,
      );
    }
    yield* entryText(entry);
  }
  const links = tagsIn(part("xl/_rels/workbook.xml.rels"), "Relationship");
  const target = (isWanted: (link: Attributes) => unknown): string | undefined => {
    const path = links.find(isWanted)?.Target;
    return path?.startsWith("/") ? path.slice(1) : path && `xl/${path}`;
  };
  const sheets = tagsIn(part("xl/workbook.xml"), "sheet").map((sheet) => {
    const [, id] = Object.entries(sheet).find(([name]) => name.endsWith(":id")) ?? [];
    return {
      name: unescapeControls(unescapeXml(sheet.name ?? "")),
      path: target(({ Id }) => Id === id),
      isHidden: /hidden/i.test(sheet.state ?? ""),
    };
  });
  if (sheets.length === 0) throw new DamagedFile();

  const isFrom1904 = /^(1|true)$/.test(tagsIn(part("xl/workbook.xml"), "workbookPr")[0]?.date1904 ?? "");
  const styles = target(({ Type }) => Type?.endsWith("/styles"));
  const codes = new Map(
    tagsIn(part(styles), "numFmt", "numFmts").map((tag) => [tag.numFmtId, tag.formatCode]),
  );
  const formats = tagsIn(part(styles), "xf", "cellXfs")
    .map(({ numFmtId }) => unescapeXml(codes.get(numFmtId) ?? builtInFormat(Number(numFmtId))))
    .map((code) => formatOf(code, isFrom1904 ? DAYS_FROM_1900_TO_1904 : 0));
  const strings = sharedStrings(part(target(({ Type }) => Type?.endsWith("/sharedStrings"))));
  return { part, sheets, formats, strings };
}

function cellOf(
  { strings, formats }: Workbook,
  { t: type = "n", s: style }: Attributes,
  value: string,
): RawCell {
  if (type === "s") return strings[Number(value)];
  if (type === "b") return String(value === "1" || value === "true");
  const number = Number(value);
  if (type !== "n" || !Number.isFinite(number) || /^\d{16,}$/.test(value)) return unescapeControls(value);
  return formats[Number(style ?? 0)]?.(number) ?? number;
}

function* rowsOf(workbook: Workbook, path: string | undefined, notes: Set<string>): Generator<Row> {
  const ready: Row[] = [];
  const inline = richText();
  let row: Row = { line: 0, cells: [] };
  let cell: Attributes = {};
  let [column, hasFormula] = [-1, false];
  const reading = readXml(workbook.part(path, SHEET_BYTES), {
    open(tag, attributes) {
      if (tag === "c") {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
        hasFormula = false;
        if (column < 0 || column >= LAST_COLUMN) throw new DamagedFile();
      } else if (tag === "row") {
        row = { line: Number(attributes().r) || row.line + 1, cells: [] };
        column = -1;
      } else if (tag === "f") hasFormula = true;
      else inline.open(tag);
    },
    close(tag, text) {
      if (tag === "v" && text) row.cells[column] = cellOf(workbook, cell, text);
      else if (tag === "is") row.cells[column] = inline.take();
      else if (tag === "row") ready.push(row);
      else if (tag !== "c") inline.close(tag, text);
      else if (hasFormula && row.cells[column] === undefined && cell.t !== "str")
        notes.add(
          "Some formulas have no saved value and became NULL. Open the workbook and save it to fill them.",
        );
    },
  });
  for (const _ of reading) yield* ready.splice(0);
}

/** 2 for a table, 1 for a list or a note, 0 for nothing. */
function tableScore(rows: Generator<Row>): number {
  const widths = rows
    .map((row) => filledOf(row).length)
    .filter(Boolean)
    .take(SAMPLE_ROWS)
    .toArray();
  return widths.filter((width) => width > 1).length > 1 || widths.some((width) => width > 2)
    ? 2
    : Math.sign(widths.length);
}

export function xlsxSource(workbook: Workbook, { sheet: wanted }: ReadOptions): Source {
  const { sheets } = workbook;
  const notes = new Set<string>();
  const firstWith = (score: number) =>
    sheets.find(({ path, isHidden }) => !isHidden && tableScore(rowsOf(workbook, path, new Set())) === score);
  const chosen =
    wanted === undefined
      ? (firstWith(2) ?? firstWith(1) ?? sheets[0])
      : (sheets.find(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase()) ??
        sheets[Number(wanted) - 1]);
  const others = sheets.filter((sheet) => sheet !== chosen).map(({ name }) => name);
  const choices = `${others.map(quoted).join(", ")}. Choose one as in sheet=${others[0]}.`;
  if (!chosen) throw refusal(`There is no sheet ${quoted(wanted)}. The sheets are ${choices}`);
  if (wanted === undefined && others.length > 0) {
    notes.add(`Read the sheet ${quoted(chosen.name)}. The workbook also has ${choices}`);
  }
  const merges = once(() => mergesIn(workbook.part(chosen.path, SHEET_BYTES)));
  return {
    notes,
    sheet: chosen.name,
    sheets: sheets.map(({ name }) => name),
    rows: () => withCopies(rowsOf(workbook, chosen.path, notes), merges()),
  };
}
