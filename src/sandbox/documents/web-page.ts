import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import type { FileText } from "../../api/files.ts";
import { formatBytes, LIMITS } from "../../api/limits.ts";
import { plural } from "../../api/text.ts";

/** As much of a DOM node as is used here. */
interface Node {
  nodeType: number;
  localName?: string;
  textContent: string | null;
  childNodes: Iterable<Node>;
  hasAttribute?(name: string): boolean;
  getAttribute?(name: string): string | null;
}

const TEXT_NODE = 3;
const UNSEEN = /^(script|style|noscript|template|svg|head|iframe|nav)$/;
const BLOCK = /^(p|div|section|article|header|footer|blockquote|ul|ol|dl|dt|dd|table|figure|main|aside)$/;

/** Plain text that keeps headings, list items, table rows and code apart. */
function textOf(node: Node, marker = "-"): string {
  if (node.nodeType === TEXT_NODE) return (node.textContent ?? "").replace(/\s+/g, " ");
  const name = node.localName?.toLowerCase() ?? "";
  if (UNSEEN.test(name) || node.hasAttribute?.("hidden")) return "";
  if (name === "pre") return `\n\n\`\`\`\n${node.textContent?.trimEnd()}\n\`\`\`\n\n`;
  let step = Number(node.getAttribute?.("start") ?? 1);
  const inner = Array.from(node.childNodes, (child) =>
    textOf(child, name === "ol" && child.localName?.toLowerCase() === "li" ? `${step++}.` : "-"),
  ).join("");
  const address = name === "a" ? node.getAttribute?.("href") : undefined;
  if (address && /^https?:/.test(address) && inner.trim() !== address) return `${inner} (${address})`;
  if (/^h[1-6]$/.test(name)) return `\n\n${"#".repeat(Number(name[1]))} ${inner.trim()}\n\n`;
  if (name === "li") return `\n${marker} ${inner.trim()}`;
  if (name === "td" || name === "th") return `${inner.trim()} | `;
  if (name === "tr" || name === "br") return `\n${inner.trim()}`;
  return BLOCK.test(name) ? `\n\n${inner.trim()}\n\n` : inner;
}

/** As much of a page as can be parsed within an isolate's memory. */
function startOf(html: string): string {
  const start = html.slice(0, LIMITS.webPageBytes);
  const [firstLeftOut] = start.matchAll(/<[a-z]/gi).drop(LIMITS.webPageElements);
  return start.slice(0, firstLeftOut?.index);
}

/** A page's main text, or all of its text if nothing in it stands out as that. */
export function readWebPage(html: string): FileText {
  const start = startOf(html);
  const parse = () =>
    parseHTML(/<body[\s>]/i.test(start) ? start : `<html><body>${start}</body></html>`).document;
  const article = new Readability<Node>(parse(), { serializer: (node: Node) => node }).parse();
  const text = textOf(article?.content ?? parse().body)
    .replace(/\n\s*\n\s*\n/g, "\n\n")
    .trim();
  const notes = [
    text === "" && "The page has no text until its scripts have run, and they are not run.",
    start !== html &&
      `Only the start of the page was read, up to the limit of ${formatBytes(LIMITS.webPageBytes)} or ${plural(LIMITS.webPageElements, "element")}.`,
  ];
  return { text, title: article?.title || undefined, note: notes.filter(Boolean).join(" ") || undefined };
}
