// Written by hand, since an isolate has 128 MB and write-excel-file, which holds every cell as an object, took
// 480 MB for 200,000 rows of 8 columns. This streams them.
import { clamp } from "es-toolkit";
import { strToU8, Zip, ZipDeflate } from "fflate";
import { ApiError } from "../../../../shared/errors.ts";
import type { Cell } from "../../../../shared/tables.ts";
import { dateCellOf } from "./date-cells.ts";
import type { Pages } from "./formats.ts";
import { longNumberKind, textColumns } from "./number-cells.ts";

const MAX_CELL_CHARS = 32_767;

const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;

const links = (targets: Record<string, string>): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${Object.entries(targets)
    .map(
      ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${LINKS}/${type}" Target="${target}"/>`,
    )
    .join("")}</Relationships>`;

const contentType = (part: string, type: string): string =>
  `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;

/** Style 1 is the Text format, so that a cell stays text even once it is edited. Style 2 is the same in bold. */
const [TEXT, HEADING] = [1, 2];
const FIRST_DATE_STYLE = 3;
const FIRST_OWN_FORMAT = 164;
/** A spreadsheet allows about this many. Times in further formats stay text. */
const MAX_FORMATS = 200;

const FIXED_PARTS = {
  "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${contentType("workbook", "sheet.main")}${contentType("worksheets/sheet1", "worksheet")}${contentType("styles", "styles")}</Types>`,
  "_rels/.rels": links({ officeDocument: "xl/workbook.xml" }),
  "xl/_rels/workbook.xml.rels": links({ worksheet: "worksheets/sheet1.xml", styles: "styles.xml" }),
  "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${LINKS}"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
};

function stylesXml(formats: string[]): string {
  const codes = formats.map(
    (code, at) =>
      `<numFmt numFmtId="${FIRST_OWN_FORMAT + at}" formatCode="${code.replaceAll('"', "&quot;")}"/>`,
  );
  const styles = formats.map(
    (_, at) => `<xf numFmtId="${FIRST_OWN_FORMAT + at}" fontId="0" applyNumberFormat="1"/>`,
  );
  return `<styleSheet ${MAIN}>${formats.length > 0 ? `<numFmts count="${formats.length}">${codes.join("")}</numFmts>` : ""}<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="${FIRST_DATE_STYLE + formats.length}"><xf numFmtId="0" fontId="0"/><xf numFmtId="49" fontId="0" applyNumberFormat="1"/><xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/>${styles.join("")}</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** XML cannot hold control characters, so Excel has `_x0001_` for them. */
const escapeXml = (text: string): string =>
  text.replace(
    /[&<>\ufffe\uffff]|[^\P{Cc}\t\n]|_(?=x[\dA-Fa-f]{4}_)/gu,
    (char) => ENTITIES[char] ?? `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );

const lettersOf = (column: number): string =>
  (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

function cellXml(cell: Cell, place: string, style: number, formats: string[], mayBeNumber: boolean): string {
  if (cell === null) return "";
  if (mayBeNumber && (typeof cell === "number" || longNumberKind(cell)))
    return `<c r="${place}"><v>${Number(cell)}</v></c>`;
  const text = String(cell);
  const date = style === TEXT ? dateCellOf(text) : undefined;
  if (date && !formats.includes(date.format) && formats.length < MAX_FORMATS) formats.push(date.format);
  if (date && formats.includes(date.format))
    return `<c r="${place}" s="${FIRST_DATE_STYLE + formats.indexOf(date.format)}"><v>${date.serial}</v></c>`;
  if (text.length > MAX_CELL_CHARS) {
    throw new ApiError(
      "too_large",
      `Cell ${place} is longer than the 32,767 characters that a spreadsheet allows. Use format=csv or format=json.`,
    );
  }
  const space = text === text.trim() ? "" : ' xml:space="preserve"';
  return `<c r="${place}" s="${style}" t="inlineStr"><is><t${space}>${escapeXml(text)}</t></is></c>`;
}

/** A date that is wider than its column shows as ###. */
function widthsXml(columns: string[], rows: Cell[][]): string {
  const widths = columns.map((name, at) => {
    const chars = Math.max(name.length, ...rows.slice(0, 200).map((row) => String(row[at] ?? "").length));
    return `<col min="${at + 1}" max="${at + 1}" width="${clamp(chars + 2, 12, 40)}" customWidth="1"/>`;
  });
  return widths.length > 0 ? `<cols>${widths.join("")}</cols>` : "";
}

/** The sheet is compressed as it is written, since its XML is several times the size of the rows. */
export async function* xlsx(columns: string[], pages: Pages): AsyncGenerator<Uint8Array> {
  const asText = await textColumns(pages);
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    ready.push(piece);
  });
  const start = (name: string, xml: string, isWhole: boolean): ZipDeflate => {
    const part = new ZipDeflate(name, { level: 1 });
    zip.add(part);
    part.push(strToU8(PROLOG + xml), isWhole);
    return part;
  };
  for (const [name, xml] of Object.entries(FIXED_PARTS)) start(name, xml, true);

  const letters = columns.map((_, column) => lettersOf(column));
  const formats: string[] = [];
  let line = 0;
  const rowXml = (row: Cell[], style: number): string =>
    `<row r="${++line}">${row.map((cell, column) => cellXml(cell, `${letters[column]}${line}`, style, formats, style === TEXT && !asText.has(column))).join("")}</row>`;
  const frozen =
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
  const sheet = start("xl/worksheets/sheet1.xml", `<worksheet ${MAIN}>${frozen}`, false);
  const heading = (rows: Cell[][]): string =>
    line > 0 ? "" : `${widthsXml(columns, rows)}<sheetData>${rowXml(columns, HEADING)}`;
  for await (const rows of pages) {
    sheet.push(strToU8(heading(rows) + rows.map((row) => rowXml(row, TEXT)).join("")));
    yield* ready.splice(0);
  }
  sheet.push(strToU8(`${heading([])}</sheetData></worksheet>`), true);
  start("xl/styles.xml", stylesXml(formats), true);
  zip.end();
  yield* ready;
}
