import { attemptAsync } from "es-toolkit";
import { readAll } from "../../../core/sandbox/bytes.ts";
import type { SandboxModule } from "../../../core/sandbox/module.ts";
import { filesIn } from "../../../core/sandbox/packed-files.ts";
import { hideInText } from "../../../shared/secrets/index.ts";
import { type DocumentToRead, isImage } from "../contract/documents.ts";
import { textOf } from "./read.ts";

/** What is unpacked at most. A larger file counts as one that cannot be looked through. */
const ZIP_LIMITS = { files: 5000, bytes: 12 * 1024 * 1024 };

/** A file that cannot be looked through, such as a zip with a password, is taken to hold some. */
export async function holdsSecrets(document: DocumentToRead, modules: SandboxModule[]): Promise<boolean> {
  const bytes = await readAll(document.bytes);
  const { mediaType } = document;
  if (isImage(mediaType)) return false;
  const asDocument = await textOf(bytes, document).catch(() => undefined);
  // The bytes are read as well, for what a page has in its scripts. Without their NULs, so is UTF-16.
  const [, parts] = await attemptAsync(
    async () =>
      modules.map(({ textsIn }) => textsIn?.(bytes, mediaType)).find(Boolean) ??
      (await filesIn(bytes, ZIP_LIMITS)).map((file) =>
        new TextDecoder().decode(file.bytes).replaceAll("\0", ""),
      ),
  );
  const texts = /pdf|wordprocessing/.test(mediaType) ? asDocument && [] : parts;
  return !texts || [asDocument?.text ?? "", ...texts].some((text) => hideInText(text) !== text);
}
