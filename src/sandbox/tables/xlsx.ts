import type { ReadOptions } from "../../api/imports.ts";
import { LIMITS } from "../../api/limits.ts";
import { fromSerial } from "./dates.ts";
import { filledOf, quoted, type RawCell, type Row, refusal, type Source } from "./source.ts";
import { attribute, element, elementsOf, richText, unescapeXml } from "./xml.ts";
import { damaged, unpack, zipEntries } from "./zip.ts";

/** A sheet is streamed, so this bounds time. The other parts are kept, so theirs bounds memory. */
const SHEET_BYTES = 6 * LIMITS.fileBytes;
const KEPT_BYTES = LIMITS.fileBytes;
const LAST_COLUMN = 16_384;
const SAMPLE_ROWS = 50;
const DAYS_FROM_1900_TO_1904 = 1462;

const CELL = element("c");
const VALUE = /<(?:\w+:)?v(?:\s[^>]*)?>([^<]*)</;
const [placeOf, typeOf, styleOf] = [attribute("r"), attribute("t"), attribute("s")];
const formatIdOf = attribute("numFmtId");

type Format = (value: number) => RawCell;

interface Workbook {
  part(name: string | undefined, maxBytes?: number): Iterable<string>;
  sheets: { name: string; path: string | undefined; isHidden: boolean }[];
  strings: string[];
  formats: (Format | undefined)[];
}

/** The formats that a workbook names by number alone. Those from 27 up are East Asian. */
function builtInFormat(id: number): string {
  if (id === 22) return "d h";
  if (id === 46) return "[h]";
  if ((id >= 18 && id <= 21) || (id >= 32 && id <= 35) || id === 45 || id === 47) return "h";
  return (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "d" : "";
}

/** A number's format matters when it makes a date, a time, or a code with leading zeros. */
function formatOf(code: string, epoch: number): Format | undefined {
  if (/^00+$/.test(code)) {
    return (value) =>
      Number.isInteger(value) && value >= 0 ? String(value).padStart(code.length, "0") : value;
  }
  const letters = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General/gi, "");
  const hasTime = /[hs]/i.test(letters);
  if (/[yd]|mmm/i.test(letters)) {
    return (value) => fromSerial(value + epoch, hasTime || !Number.isInteger(value)) ?? value;
  }
  if (!hasTime) return undefined;
  return (value) => {
    const seconds = Math.round(value * 86_400);
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    return value < 0 ? value : parts.map((part) => String(part).padStart(2, "0")).join(":");
  };
}

function openWorkbook(bytes: Uint8Array): Workbook {
  const entries = new Map(zipEntries(bytes).map((entry) => [entry.name.toLowerCase(), entry]));
  const part: Workbook["part"] = (name = "", maxBytes = KEPT_BYTES) => {
    const entry = entries.get(name.toLowerCase());
    return entry ? unpack(entry, maxBytes) : [];
  };
  const tags = (name: string | undefined, tag: string): string[] =>
    Array.from(elementsOf(part(name), tag), ([, attributes = ""]) => attributes);

  const links = tags("xl/_rels/workbook.xml.rels", "Relationship");
  const target = (isWanted: (link: string) => unknown): string | undefined => {
    const path = attribute("Target")(links.find(isWanted));
    return path?.startsWith("/") ? path.slice(1) : path && `xl/${path}`;
  };
  const sheets = tags("xl/workbook.xml", "sheet").map((sheet) => ({
    name: unescapeXml(attribute("name")(sheet) ?? ""),
    path: target((link) => attribute("Id")(link) === attribute("id")(sheet)),
    isHidden: /hidden/i.test(attribute("state")(sheet) ?? ""),
  }));
  if (sheets.length === 0) throw damaged();

  const isFrom1904 = /^(1|true)$/.test(attribute("date1904")(tags("xl/workbook.xml", "workbookPr")[0]) ?? "");
  const styles = target((link) => /\/styles["']/.test(link));
  const within = (list: string, tag: string): string[] => {
    const [found] = elementsOf(part(styles), list);
    return Array.from(elementsOf([found?.[2] ?? ""], tag), ([, attributes = ""]) => attributes);
  };
  const codes = new Map(
    within("numFmts", "numFmt").map((tag) => [formatIdOf(tag), attribute("formatCode")(tag)]),
  );
  const formats = within("cellXfs", "xf")
    .map(formatIdOf)
    .map((id) => unescapeXml(codes.get(id) ?? builtInFormat(Number(id))))
    .map((code) => formatOf(code, isFrom1904 ? DAYS_FROM_1900_TO_1904 : 0));
  const shared = elementsOf(part(target((link) => /\/sharedStrings["']/.test(link))), "si");
  return { part, sheets, formats, strings: Array.from(shared, ([, , xml = ""]) => richText(xml)) };
}

function cellOf({ strings, formats }: Workbook, attributes: string | undefined, xml: string): RawCell {
  const type = typeOf(attributes) ?? "n";
  if (type === "inlineStr") return richText(xml);
  const value = VALUE.exec(xml)?.[1];
  if (!value) return null;
  if (type === "s") return strings[Number(value)];
  if (type === "b") return String(value === "1" || value === "true");
  const number = Number(value);
  if (type !== "n" || !Number.isFinite(number) || /^\d{16,}$/.test(value)) return unescapeXml(value);
  return formats[Number(styleOf(attributes) ?? 0)]?.(number) ?? number;
}

/** `C7` is column 2. */
function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) >= 65; at++) column = column * 26 + place.charCodeAt(at) - 64;
  return column - 1;
}

function* rowsOf(workbook: Workbook, path: string | undefined, notes: Set<string>): Generator<Row> {
  let line = 0;
  for (const [, attributes, xml = ""] of elementsOf(workbook.part(path, SHEET_BYTES), "row")) {
    line = Number(placeOf(attributes)) || line + 1;
    const cells: RawCell[] = [];
    let column = -1;
    CELL.lastIndex = 0;
    for (let match = CELL.exec(xml); match; match = CELL.exec(xml)) {
      const [cellAttributes, content] = [match[1], match[2]];
      const place = placeOf(cellAttributes);
      column = place ? columnOf(place) : column + 1;
      if (column < 0 || column >= LAST_COLUMN) throw damaged();
      if (!content) continue;
      cells[column] = cellOf(workbook, cellAttributes, content);
      if (cells[column] === null && /<(\w+:)?f[\s>]/.test(content) && typeOf(cellAttributes) !== "str") {
        notes.add(
          "Some formulas have no saved value and became NULL. Open the workbook and save it to fill them.",
        );
      }
    }
    yield { line, cells };
  }
}

/** 2 for a table, 1 for a list or a note, 0 for nothing. */
function promiseOf(rows: Generator<Row>): number {
  const widths = rows
    .map((row) => filledOf(row).length)
    .filter(Boolean)
    .take(SAMPLE_ROWS)
    .toArray();
  return widths.filter((width) => width > 1).length > 1 || widths.some((width) => width > 2)
    ? 2
    : Math.sign(widths.length);
}

export function xlsxSource(bytes: Uint8Array, { sheet: wanted }: ReadOptions): Source {
  const workbook = openWorkbook(bytes);
  const { sheets } = workbook;
  const notes = new Set<string>();
  const firstWith = (promise: number) =>
    sheets.find(
      ({ path, isHidden }) => !isHidden && promiseOf(rowsOf(workbook, path, new Set())) === promise,
    );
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
  return {
    notes,
    sheet: chosen.name,
    sheets: sheets.map(({ name }) => name),
    rows: () => rowsOf(workbook, chosen.path, notes),
  };
}
