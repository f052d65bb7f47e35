import { attempt, sumBy, uniq } from "es-toolkit";
import { type Attributes, readWhole } from "../../../core/sandbox/xml.ts";
import { type Entry, entryText, zipEntries } from "../../../core/sandbox/zip.ts";
import type { FileText } from "../../../shared/files.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { FILE_LIMITS } from "../contract/limits.ts";
import { type TableCell, tableText } from "./table-text.ts";
import { Unreadable } from "./unreadable.ts";

const BODY = "word/document.xml";
const MARGINS = /^word\/(header|footer|footnotes|endnotes|comments)\d*\.xml$/;

/** Tags have no prefix. */
interface Element {
  tagName: string;
  attributes: Attributes;
  text: string;
  children: Element[];
}

function treeOf(part: Entry): Element {
  const root: Element = { tagName: "", attributes: {}, text: "", children: [] };
  const open = [root];
  readWhole(entryText(part), {
    open(tagName, attributes) {
      const element = { tagName, attributes: attributes(), text: "", children: [] };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    close: (_tag, text) => Object.assign(open.pop() ?? {}, { text }),
  });
  return root;
}

/** Settings, text that a tracked change takes away, and a second copy of each text box. */
const UNSEEN = /^(pPr|del|moveFrom|Fallback)$/;

const CHARACTERS: Record<string, string> = {
  tab: "\t",
  br: "\n",
  cr: "\n",
  noBreakHyphen: "-",
};

const find = (from: Element | undefined, ...path: string[]): Element | undefined =>
  path.reduce((at, tag) => at?.children.find(({ tagName }) => tagName === tag), from);

const setting = (from: Element, ...path: string[]): string | undefined =>
  find(from, ...path)?.attributes["w:val"];

/** Rows and cells may be wrapped, as in a form's controls. */
const within = (parent: Element, tag: string): Element[] =>
  parent.children.flatMap((child) => (child.tagName === tag ? [child] : within(child, tag)));

function rowsOf(table: Element): TableCell[][] {
  const above: TableCell[] = [];
  return within(table, "tr").map((row) => {
    let column = Number(setting(row, "trPr", "gridBefore")) || 0;
    const cells: TableCell[] = column > 0 ? [{ text: "", columns: column, rows: 1 }] : [];
    for (const element of within(row, "tc")) {
      const cell = {
        text: textOf(element),
        columns: Number(setting(element, "tcPr", "gridSpan")) || 1,
        rows: 1,
      };
      const goesOn = find(element, "tcPr", "vMerge") && setting(element, "tcPr", "vMerge") !== "restart";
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
  const style = setting(paragraph, "pPr", "pStyle") ?? "";
  const level = /^Heading([1-6])$/.exec(style)?.[1];
  if (level) return `${"#".repeat(Number(level))} `;
  const depth = Math.min(Number(setting(paragraph, "pPr", "numPr", "ilvl")) || 0, 8);
  return find(paragraph, "pPr", "numPr") || /^List(Bullet|Number)/.test(style)
    ? `${"  ".repeat(Math.max(depth, 0))}- `
    : "";
}

function textOf(element: Element): string {
  const { tagName } = element;
  if (tagName === "t") return element.text;
  if (UNSEEN.test(tagName)) return "";
  if (tagName === "tbl") return `${tableText(rowsOf(element))}\n`;
  const inner = element.children.map(textOf).join("");
  const [, note, isReference] = /^(footnote|endnote|comment)(Reference)?$/.exec(tagName) ?? [];
  if (note && (isReference || inner.trim()))
    return `[${note} ${element.attributes["w:id"]}]${inner && ` ${inner.trimStart()}`}`;
  if (tagName === "p") return `${inner && markerOf(element)}${inner}\n`;
  if (inner.trim() && setting(element, "rPr", "vertAlign") === "superscript" && !inner.startsWith("["))
    return `^${inner}`;
  const isStruck =
    find(element, "rPr", "strike") && !/^(0|false)$/.test(setting(element, "rPr", "strike") ?? "");
  return isStruck && inner.trim() ? `~~${inner}~~` : (CHARACTERS[tagName] ?? inner);
}

function damaged(): never {
  throw new Unreadable("This Word document is damaged, or has a password. Save it again without one.");
}

/** The body, and then its headers, footers, notes and comments. Pictures are left out. */
export async function readWord(bytes: Uint8Array): Promise<FileText> {
  const entries = await zipEntries(bytes).catch(damaged);
  const body = entries.find(({ name }) => name === BODY);
  const parts = [body ?? [], entries.filter(({ name }) => MARGINS.test(name))].flat();
  if (!body || sumBy(parts, ({ size }) => size) > FILE_LIMITS.webPageBytes)
    throw new Unreadable(
      `This is not a Word document, or its body is past the limit of ${formatBytes(FILE_LIMITS.webPageBytes)}. Save it as a PDF.`,
    );
  const [, trees] = attempt(() => parts.map(treeOf));
  const texts = (trees ?? damaged()).map((tree) => textOf(tree).trim());
  return { text: uniq(texts).filter(Boolean).join("\n\n") };
}
