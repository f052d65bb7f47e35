import { create as disposition } from "content-disposition";
import Papa from "papaparse";
import { logError } from "./log.ts";

/**
 * Text as bytes, made only as fast as it is read. A failure breaks the download off, so that it cannot be mistaken
 * for a whole file.
 */
export function textStream(pieces: AsyncIterable<string>): ReadableStream<Uint8Array> {
  const iterator = pieces[Symbol.asyncIterator]();
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(out) {
      try {
        const { done, value } = await iterator.next();
        if (done) out.close();
        else out.enqueue(encoder.encode(value));
      } catch (error) {
        logError("download_failed", error);
        throw error;
      }
    },
  });
}

/**
 * Excel needs the byte order mark to read UTF-8. A text that starts like a formula gets a quote, so that it stays
 * text. A plain negative number is no formula.
 */
export async function* csvLines<Row>(
  columns: (keyof Row & string)[],
  pages: AsyncIterable<Row[]> | Iterable<Row[]>,
): AsyncGenerator<string> {
  const lines = (rows: unknown[][]): string =>
    `${Papa.unparse(rows, { escapeFormulae: /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/ })}\r\n`;
  yield `\ufeff${lines([columns])}`;
  for await (const rows of pages) {
    if (rows.length > 0) yield lines(rows.map((row) => columns.map((column) => row[column])));
  }
}

export const download = (filename: string, type: string, body: ReadableStream): Response =>
  new Response(body, {
    headers: {
      "content-type": type,
      "content-disposition": disposition(filename),
      // A user's file must never run as one of our pages.
      "content-security-policy": "sandbox; default-src 'none'",
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    },
  });

export const csvDownload = (filename: string, lines: AsyncIterable<string>): Response =>
  download(filename, "text/csv; charset=utf-8", textStream(lines));
