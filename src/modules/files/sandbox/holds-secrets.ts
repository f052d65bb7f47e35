import { attemptAsync } from "es-toolkit";
import { readAll } from "../../../core/sandbox/bytes.ts";
import type { SandboxModule } from "../../../core/sandbox/module.ts";
import { filesIn } from "../../../core/sandbox/packed-files.ts";
import { hideInText } from "../../../shared/secrets/index.ts";
import { type DocumentToRead, isImage } from "../contract/documents.ts";
import { textOf } from "./read.ts";

/** A zip past these limits is not searched, and so counts as holding secrets. */
const ZIP_LIMITS = { files: 5000, bytes: 12 * 1024 * 1024 };

/** A file that cannot be searched, such as a zip with a password, counts as holding secrets. */
export async function holdsSecrets(document: DocumentToRead, modules: SandboxModule[]): Promise<boolean> {
  const bytes = await readAll(document.bytes);
  const { mediaType } = document;
  if (isImage(mediaType)) return false;
  const asDocument = await textOf(bytes, document).catch(() => undefined);
  // The raw bytes are searched too, to cover a page's scripts. Dropping NULs makes UTF-16 searchable.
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
