import cmaps from "virtual:cmaps";
import { getDocumentProxy } from "unpdf";
import { type FileText, PAGE_BREAK } from "../../../shared/files.ts";
import { plural } from "../../../shared/text.ts";
import { FILE_LIMITS } from "../contract/limits.ts";
import { pageText } from "./pdf-page.ts";
import { Unreadable } from "./unreadable.ts";

/** A scanned page often has a stamp or a page number as real text. */
const FEW_CHARS = 20;

const PAGES_NAMED = 20;

const XFA_FORM = "This is an XFA form, whose fields are not read. Print it to a new PDF from Adobe Reader.";

/** Chinese, Japanese and Korean PDFs may name a standard character map instead of holding one. */
class BundledCmaps {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const encoded = cmaps[filename];
    if (!encoded) throw new Error(`${filename} is not bundled`);
    return Uint8Array.fromBase64(encoded);
  }
}

function noteOn(pages: string[], total: number): string | undefined {
  const bare = pages.flatMap((text, index) =>
    text.replace(/\s/g, "").length < FEW_CHARS ? [index + 1] : [],
  );
  const notes = [];
  if (bare.length === total)
    notes.push(
      "This PDF has little or no text. It is probably a scan, and scans are not read (there is no OCR).",
    );
  else if (bare.length > 0)
    notes.push(
      `Little or no text was found on ${plural(bare.length, "page")} (${bare.slice(0, PAGES_NAMED).join(", ")}), which may be scans.`,
    );
  if (pages.length < total) notes.push(`Only the first ${pages.length} of its ${total} pages were read.`);
  return notes.join(" ") || undefined;
}

export async function readPdf(bytes: Uint8Array): Promise<FileText> {
  const options = { BinaryDataFactory: BundledCmaps, useWorkerFetch: false, cMapPacked: true, verbosity: 0 };
  const pdf = await getDocumentProxy(bytes, options).catch((error: Error) => {
    throw error.name === "PasswordException"
      ? new Unreadable("This PDF needs a password. Save a copy without one.")
      : error;
  });
  try {
    const pages: string[] = [];
    for (
      let chars = 0;
      pages.length < Math.min(pdf.numPages, FILE_LIMITS.documentPages) && chars < FILE_LIMITS.documentChars;
    ) {
      const page = await pdf.getPage(pages.length + 1);
      const { items } = await page.getTextContent();
      const text = pageText(
        items.filter((item) => "str" in item),
        await page.getAnnotations(),
      );
      pages.push(text.replace(/[\f\0]/g, " "));
      chars += text.length;
      page.cleanup();
      // Lets queries, and the local watchdog, in between pages.
      await scheduler.wait(0);
    }
    const { info } = await pdf.getMetadata();
    const { IsXFAPresent, IsAcroFormPresent } = info as Record<string, unknown>;
    const note = IsXFAPresent && !IsAcroFormPresent ? XFA_FORM : noteOn(pages, pdf.numPages);
    return { text: pages.join(`\n${PAGE_BREAK}`), pages: pdf.numPages, note };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
