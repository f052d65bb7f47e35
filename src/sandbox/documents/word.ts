import { strFromU8, unzipSync } from "fflate";
import { DOMParser } from "linkedom";
import type { FileText } from "../../api/files.ts";
import { formatBytes, LIMITS } from "../../api/limits.ts";
import { Unreadable } from "./unreadable.ts";

const BODY = "word/document.xml";

interface Element {
  tagName: string;
  textContent: string | null;
  children: Iterable<Element>;
}

const AFTER: Record<string, string> = { "w:p": "\n", "w:br": "\n", "w:tr": "\n" };

function textOf({ tagName, textContent, children }: Element): string {
  if (tagName === "w:t") return textContent ?? "";
  if (tagName === "w:pPr") return "";
  if (tagName === "w:tab") return "\t";
  const inner = Array.from(children, textOf).join("");
  return tagName === "w:tc" ? `${inner.trim()} | ` : inner + (AFTER[tagName] ?? "");
}

/** The body's paragraphs and tables. Headers, footnotes and pictures are left out. */
export function readWord(bytes: Uint8Array): FileText {
  const { [BODY]: xml } = unzipSync(bytes, {
    filter: ({ name, originalSize }) => name === BODY && originalSize <= LIMITS.webPageBytes,
  });
  if (!xml)
    throw new Unreadable(
      `This is not a Word document, or its body is past the limit of ${formatBytes(LIMITS.webPageBytes)}. Save it as a PDF.`,
    );
  return { text: textOf(new DOMParser().parseFromString(strFromU8(xml), "text/xml").documentElement).trim() };
}
