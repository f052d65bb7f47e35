import { attemptAsync } from "es-toolkit";
import type { DocumentToRead } from "../../shared/files.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import { filesIn } from "../network/files.ts";
import { readAll } from "../sql/engine.ts";
import { openWorkbook, xlsxSource } from "../tables/xlsx.ts";
import { textOf } from "./read.ts";

/** A workbook as the tables that it would be saved as, so that a column is judged by its header. */
async function sheetsOf(bytes: Uint8Array): Promise<string[]> {
  const workbook = await openWorkbook(bytes);
  return workbook.sheets.map(({ name: sheet }) =>
    Array.from(xlsxSource(workbook, { sheet }).rows(), ({ cells }) => cells.join("\t")).join("\n"),
  );
}

/** A file that cannot be looked through, such as a zip with a password, is taken to hold some. */
export async function holdsSecrets(document: DocumentToRead): Promise<boolean> {
  const bytes = await readAll(document.bytes);
  const { mediaType } = document;
  if (/^image\/(?!svg)/.test(mediaType)) return false;
  const asDocument = await textOf(bytes, document).catch(() => undefined);
  // The bytes are read as well, for what a page has in its scripts. Without their NULs, so is UTF-16.
  const [, parts] = await attemptAsync(async () =>
    /spreadsheet/.test(mediaType)
      ? sheetsOf(bytes)
      : (await filesIn(bytes)).map((file) => new TextDecoder().decode(file.bytes).replaceAll("\0", "")),
  );
  const texts = /pdf|wordprocessing/.test(mediaType) ? asDocument && [] : parts;
  return !texts || [asDocument?.text ?? "", ...texts].some((text) => hideInText(text) !== text);
}
