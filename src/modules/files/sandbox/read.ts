import { readAll } from "../../../core/sandbox/bytes.ts";
import { decodeText, NAME_ITS_ENCODING } from "../../../shared/decode-text.ts";
import { isApiError } from "../../../shared/errors.ts";
import type { FileText } from "../../../shared/files.ts";
import { hideInText } from "../../../shared/secrets/index.ts";
import { countHidden } from "../../../shared/secrets/placeholder.ts";
import { clip } from "../../../shared/text.ts";
import { type DocumentOutcome, type DocumentToRead, isImage } from "../contract/documents.ts";
import { FILE_LIMITS } from "../contract/limits.ts";
import { Unreadable } from "./unreadable.ts";

const WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

const decode = (bytes: Uint8Array, encoding: string | undefined): string =>
  decodeText(bytes, { encoding, advice: NAME_ITS_ENCODING });

// The libraries load on first use, so that SQL does not wait for them.
export async function textOf(
  bytes: Uint8Array,
  { mediaType, charset, isFromWeb }: DocumentToRead,
): Promise<FileText> {
  if (mediaType === "application/pdf" || String.fromCharCode(...bytes.subarray(0, 5)) === "%PDF-")
    return (await import("./pdf.ts")).readPdf(bytes);
  if (mediaType === WORD) return (await import("./word.ts")).readWord(bytes);
  if (isImage(mediaType))
    throw new Unreadable(
      "An image has no text to extract. Attach it to a message, for a model that can see.",
    );
  if (/spreadsheet|ms-excel/.test(mediaType))
    throw new Unreadable("This is a spreadsheet. Import it as a table to read it.");
  if (/html/.test(mediaType)) {
    // A page is never refused for a stray byte, as no browser would refuse it.
    const html = isFromWeb ? new TextDecoder(charset).decode(bytes) : decode(bytes, charset);
    return (await import("./web-page.ts")).readWebPage(html, isFromWeb);
  }
  const text = decode(bytes, charset);
  if (text.includes("\0"))
    throw new Unreadable("The file is not text. If it was saved as UTF-16, give the encoding utf-16le.");
  return { text: text.replace(/\r\n?/g, "\n") };
}

export async function readDocument(document: DocumentToRead): Promise<DocumentOutcome> {
  try {
    const found = await textOf(await readAll(document.bytes), document);
    const text = hideInText(found.text);
    const read = { ...found, text, secrets_hidden: countHidden(text) - countHidden(found.text) || undefined };
    if (read.text.length <= FILE_LIMITS.documentChars) return { status: "read", ...read };
    const note = [
      read.note,
      `Only the first ${FILE_LIMITS.documentChars.toLocaleString("en")} characters were read.`,
    ]
      .filter(Boolean)
      .join(" ");
    return { status: "read", ...read, text: clip(read.text, FILE_LIMITS.documentChars), note };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return {
      status: "refused",
      message:
        error instanceof Unreadable || isApiError(error)
          ? cause
          : `The document is damaged, or is not what its name says: ${clip(cause, 200)}`,
    };
  }
}
