import type { DefaultTreeAdapterTypes as Html } from "parse5";
import type { FileText } from "../../../shared/files.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { plural } from "../../../shared/text.ts";
import { FILE_LIMITS } from "../contract/limits.ts";
import { attribute, childrenOf, descendantsOf, is, isElement, parseHtml } from "./html.ts";
import { type TableCell, tableText } from "./table-text.ts";

const UNSEEN = /^(script|style|template|head|iframe|noembed|noframes|datalist|metadata)$/;
const BLOCK =
  /^(p|div|section|article|header|footer|nav|aside|main|blockquote|ul|ol|menu|dl|figure|figcaption|details|summary|address|form|fieldset|legend|center|dialog|hr|caption|noscript|svg)$/;
const LINE = /^(dt|dd|text)$/;

/** Where leaving out the markup would change the meaning, as in 10<sup>6</sup> or a step that is struck out. */
const MARKS: Record<string, [string, string]> = {
  del: ["~~", "~~"],
  s: ["~~", "~~"],
  strike: ["~~", "~~"],
  sup: ["^", ""],
  button: ["", " "],
  label: ["", " "],
};

/** Navigation and other site furniture, by tag or role. Inside `CONTENT` these elements are kept. */
const MENUS = /^(nav|navigation)$/;
const SITE_FRAME = /^(nav|navigation|header|banner|footer|contentinfo|search|noscript)$/;
const CONTENT = /^(main|article|section)$/;

const hasHeading = (element: Html.Element): boolean =>
  descendantsOf(element).some(({ tagName }) => /^h[1-6]$/.test(tagName));

/** A hidden element with an id, a section's role or a heading is usually a tab or an accordion panel, and is kept. */
const isHidden = (element: Html.Element): boolean =>
  ![undefined, "until-found"].includes(attribute(element, "hidden")) &&
  !(attribute(element, "id") || is(element, /^(section|tabpanel|region)$/) || hasHeading(element));

/** Whether to leave an element out. A `nav` with paragraphs is kept in an upload, as it is more than a menu. */
const isFrame = (element: Html.Element, frame: RegExp | undefined): boolean =>
  frame !== undefined &&
  is(element, frame) &&
  (frame !== MENUS || !descendantsOf(element).some(({ tagName }) => tagName === "p"));

/** The text as it is, with its spaces. Highlighters put each line of code in an element of its own. */
function rawText(node: Html.Node): string {
  if (!isElement(node)) return "value" in node ? node.value : "";
  const text = node.childNodes.map(rawText).join("");
  return node.tagName === "br" || (/^(div|p)$/.test(node.tagName) && !text.endsWith("\n"))
    ? `${text}\n`
    : text;
}

function controlText(control: Html.Element): string {
  if (control.tagName === "select") {
    const options = descendantsOf(control).filter(({ tagName }) => tagName === "option");
    const chosen = options.filter((option) => attribute(option, "selected") !== undefined);
    return `[${(chosen.length > 0 ? chosen : options.slice(0, 1)).map(rawText).join(", ").trim()}] `;
  }
  const type = attribute(control, "type")?.toLowerCase() ?? "";
  if (/^(checkbox|radio)$/.test(type)) return attribute(control, "checked") === undefined ? "[ ] " : "[x] ";
  const value = /^(hidden|password)$/.test(type) ? "" : attribute(control, "value");
  return value ? `[${value}] ` : "";
}

function rowsOf(group: Html.Element, frame: RegExp | undefined): TableCell[][] {
  const rows = childrenOf(group, /^tr$/);
  const span = (cell: Html.Element, name: string): number =>
    Number.parseInt(attribute(cell, name) ?? "1", 10);
  return rows.map((row, at) =>
    childrenOf(row, /^t[dh]$/).map((cell) => ({
      text: textOf(cell, frame),
      columns: Math.max(span(cell, "colspan") || 1, 1),
      // A cell cannot span past its row group, and `rowspan="0"` means to the end of it.
      rows: Math.min(
        span(cell, "rowspan") === 0 ? rows.length : span(cell, "rowspan") || 1,
        rows.length - at,
      ),
    })),
  );
}

function tableOf(table: Html.Element, frame: RegExp | undefined): string {
  const groups = [/^thead$/, /^tbody$/, /^tfoot$/].flatMap((tag) => childrenOf(table, tag));
  const rows = groups.flatMap((group) => rowsOf(group, frame));
  const cells = groups.flatMap((group) => childrenOf(group)).flatMap((row) => childrenOf(row));
  // Mail and older pages are laid out in tables, whose cells hold whole sections.
  const holdsSection = (cell: Html.Element): boolean =>
    hasHeading(cell) && cell.childNodes.filter(isElement).length > 1;
  const isLayout =
    is(table, /^(presentation|none)$/) ||
    (cells.every(({ tagName }) => tagName !== "th") && cells.some(holdsSection));
  const caption = childrenOf(table, /^caption$/).map((each) => textOf(each, frame));
  return `\n\n${caption.join("")}${tableText(isLayout ? rows.flat().map((cell) => [cell]) : rows)}\n\n`;
}

const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");

/** An item's number as a list of this `type` shows it, since the text may refer to "step b". */
function numeral(step: number, type = "1"): string {
  const letters = { a: [..."abcdefghijklmnopqrstuvwxyz"], i: ROMAN }[type.toLowerCase()]?.[step - 1];
  return (/[A-Z]/.test(type) ? letters?.toUpperCase() : letters) ?? String(step);
}

/** Plain text that keeps headings, lists, tables and code apart. It leaves out `frame`. */
function textOf(node: Html.Node, frame: RegExp | undefined, marker = "-"): string {
  if (!isElement(node)) return rawText(node).replace(/\s+/g, " ");
  const name = node.tagName;
  if (UNSEEN.test(name) || isHidden(node) || isFrame(node, frame)) return "";
  if (/^(pre|textarea|xmp)$/.test(name)) return `\n\n\`\`\`\n${rawText(node).trimEnd()}\n\`\`\`\n\n`;
  if (name === "input" || name === "select") return controlText(node);
  if (name === "img")
    return attribute(node, "alt")?.trim() ? `[image: ${attribute(node, "alt")?.trim()}]` : "";
  if (name === "br") return "\n";
  if (name === "table") return tableOf(node, frame);

  let step = Number(attribute(node, "start")) || 1;
  const inner = node.childNodes
    .map((child) => {
      const isStep = name === "ol" && isElement(child) && child.tagName === "li";
      if (isStep) step = Number(attribute(child, "value")) || step;
      return textOf(
        child,
        is(node, CONTENT) ? undefined : frame,
        isStep ? `${numeral(step++, attribute(node, "type"))}.` : "-",
      );
    })
    .join("");
  const address = name === "a" ? attribute(node, "href") : undefined;
  if (address && /^https?:/.test(address) && inner.trim() !== address) return `${inner} (${address})`;
  if (/^h[1-6]$/.test(name)) return `\n\n${"#".repeat(Number(name[1]))} ${inner.trim()}\n\n`;
  if (name === "li")
    return `\n${marker} ${inner.trim().replace(/\n+(?=(?:-|\w{1,5}\.) )|\n(?= +(?:-|\w{1,5}\.) )/g, "\n  ")}`;
  if (LINE.test(name)) return `\n${inner.trim()}\n`;
  if (BLOCK.test(name)) return `\n\n${inner.trim()}\n\n`;
  const [before = "", after = ""] = inner.trim() ? (MARKS[name] ?? []) : [];
  return before + inner + after;
}

/** As much of a page as can be parsed within an isolate's memory. */
function startOf(html: string): string {
  const start = html.slice(0, FILE_LIMITS.webPageBytes);
  const [firstLeftOut] = start.matchAll(/<[a-z]/gi).drop(FILE_LIMITS.webPageElements);
  return start.slice(0, firstLeftOut?.index);
}

/** A page as text. An upload loses only its menus, while a fetched page also loses the site's header and footer. */
export function readWebPage(page: string, isFromWeb = false): FileText {
  // Pictures that are saved inside a page would use up its limit.
  const html = page
    .replace(/;base64,[\w+/=]{200}[\w+/=]*/g, ";base64,")
    // XHTML closes these in their own tag, where HTML would take the rest of the page for their content.
    .replace(/<(script|style|title|iframe|textarea)\b([^<>]*)\/>/gi, "<$1$2></$1>");
  const start = startOf(html);
  const document = parseHtml(start);
  const elements = descendantsOf(document);
  const mains = isFromWeb
    ? elements.filter((element) => is(element, /^main$/) && attribute(element, "hidden") === undefined)
    : [];
  const text = (mains.length === 1 ? mains : childrenOf(document))
    .map((root) => textOf(root, isFromWeb ? SITE_FRAME : MENUS))
    .join("")
    .replace(/\n\s*\n\s*\n/g, "\n\n")
    .trim();
  const title = elements.find(
    ({ tagName, parentNode }) => tagName === "title" && parentNode?.nodeName === "head",
  );
  const notes = [
    text === "" && "The page has no text until its scripts have run, and they are not run.",
    elements.some(({ tagName }) => /^i?frame$/.test(tagName)) &&
      "What the page shows in frames was not read.",
    start !== html &&
      `Only the start of the page was read, up to the limit of ${formatBytes(FILE_LIMITS.webPageBytes)} or ${plural(FILE_LIMITS.webPageElements, "element")}.`,
  ];
  return {
    text,
    title: (title && rawText(title).replace(/\s+/g, " ").trim()) || undefined,
    note: notes.filter(Boolean).join(" ") || undefined,
  };
}
