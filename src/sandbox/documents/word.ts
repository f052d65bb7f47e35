import { strFromU8, unzipSync } from "fflate";
import { DOMParser } from "linkedom";
import type { FileText } from "../../api/files.ts";
import { formatBytes, LIMITS } from "../../api/limits.ts";
import { type TableCell, tableText } from "./table-text.ts";
import { Unreadable } from "./unreadable.ts";

const BODY = "word/document.xml";
const MARGINS = /^word\/(header|footer|footnotes|endnotes|comments)\d*\.xml$/;

interface Element {
  tagName: string;
  textContent: string | null;
  children: Iterable<Element>;
  getAttribute(name: string): string | null;
}

/** Settings, text that a tracked change takes away, and a second copy of each text box. */
const UNSEEN = /^(w:pPr|w:del|w:moveFrom|mc:Fallback)$/;

const CHARACTERS: Record<string, string> = {
  "w:tab": "\t",
  "w:br": "\n",
  "w:cr": "\n",
  "w:noBreakHyphen": "-",
};

const find = (from: Element | undefined, ...path: string[]): Element | undefined =>
  path.reduce((at, tag) => at && [...at.children].find(({ tagName }) => tagName === tag), from);

const setting = (from: Element, ...path: string[]): string | undefined =>
  find(from, ...path)?.getAttribute("w:val") ?? undefined;

/** Rows and cells may be wrapped, as in a form's controls. */
const within = (parent: Element, tag: string): Element[] =>
  [...parent.children].flatMap((child) => (child.tagName === tag ? [child] : within(child, tag)));

function rowsOf(table: Element): TableCell[][] {
  const above: TableCell[] = [];
  return within(table, "w:tr").map((row) => {
    let column = Number(setting(row, "w:trPr", "w:gridBefore")) || 0;
    const cells: TableCell[] = column > 0 ? [{ text: "", columns: column, rows: 1 }] : [];
    for (const element of within(row, "w:tc")) {
      const cell = {
        text: textOf(element),
        columns: Number(setting(element, "w:tcPr", "w:gridSpan")) || 1,
        rows: 1,
      };
      const goesOn =
        find(element, "w:tcPr", "w:vMerge") && setting(element, "w:tcPr", "w:vMerge") !== "restart";
      const top = goesOn && above[column];
      if (top) top.rows++;
      else {
        above[column] = cell;
        cells.push(cell);
      }
      column += cell.columns;
    }
    return cells;
  });
}

function markerOf(paragraph: Element): string {
  const style = setting(paragraph, "w:pPr", "w:pStyle") ?? "";
  const level = /^Heading([1-6])$/.exec(style)?.[1];
  if (level) return `${"#".repeat(Number(level))} `;
  const depth = Math.min(Number(setting(paragraph, "w:pPr", "w:numPr", "w:ilvl")) || 0, 8);
  return find(paragraph, "w:pPr", "w:numPr") || /^List(Bullet|Number)/.test(style)
    ? `${"  ".repeat(Math.max(depth, 0))}- `
    : "";
}

function textOf(element: Element): string {
  const { tagName } = element;
  if (tagName === "w:t" || tagName === "m:t") return element.textContent ?? "";
  if (UNSEEN.test(tagName)) return "";
  if (tagName === "w:tbl") return `${tableText(rowsOf(element))}\n`;
  const inner = Array.from(element.children, textOf).join("");
  const [, note, isReference] = /^w:(footnote|endnote|comment)(Reference)?$/.exec(tagName) ?? [];
  if (note && (isReference || inner.trim()))
    return `[${note} ${element.getAttribute("w:id")}]${inner && ` ${inner.trimStart()}`}`;
  if (tagName === "w:p") return `${inner && markerOf(element)}${inner}\n`;
  const isStruck =
    find(element, "w:rPr", "w:strike") && !/^(0|false)$/.test(setting(element, "w:rPr", "w:strike") ?? "");
  return isStruck && inner.trim() ? `~~${inner}~~` : (CHARACTERS[tagName] ?? inner);
}

/** The body, and then its headers, footers, notes and comments. Pictures are left out. */
export function readWord(bytes: Uint8Array): FileText {
  let size = 0;
  const { [BODY]: body, ...margins } = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (name !== BODY && !MARGINS.test(name)) return false;
      size += originalSize;
      return size <= LIMITS.webPageBytes;
    },
  });
  if (!body || size > LIMITS.webPageBytes)
    throw new Unreadable(
      `This is not a Word document, or its body is past the limit of ${formatBytes(LIMITS.webPageBytes)}. Save it as a PDF.`,
    );
  const texts = [body, ...Object.values(margins)].map((xml) =>
    textOf(new DOMParser().parseFromString(strFromU8(xml), "text/xml").documentElement).trim(),
  );
  return { text: [...new Set(texts)].filter(Boolean).join("\n\n") };
}
