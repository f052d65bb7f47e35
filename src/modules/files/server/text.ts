import mime from "mime";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { FileText, StoredFile } from "../../../shared/files.ts";
import type { DocumentToRead } from "../contract/documents.ts";
import { openFile, textKeyOf } from "./store.ts";

/** The version of the text extraction. Raise it when that changes, to invalidate the cached texts. */
const READER = "2";

export const mediaTypeOf = (name: string): string => mime.getType(name) ?? "application/octet-stream";

/** `open` may be called twice, if the sandbox is lost the first time. */
export async function readDocument(
  workspace: Workspace,
  open: () => Promise<DocumentToRead>,
): Promise<FileText> {
  const outcome = await inSandbox(workspace, "this document", async () =>
    workspace.sandbox.readDocument(await open()),
  );
  if (outcome.status === "refused") throw new ApiError("invalid_request", outcome.message);
  const { status, ...text } = outcome;
  return text;
}

/** A long document is read a part at a time, so its text is extracted once and cached. */
export async function textOfFile(
  workspace: Workspace,
  file: StoredFile,
  charset?: string,
): Promise<FileText> {
  const kept = charset ? null : await workspace.files.get(textKeyOf(file));
  if (kept?.customMetadata?.reader === READER) return kept.json();
  const text = await readDocument(workspace, async () => ({
    bytes: (await openFile(workspace, file)).body,
    mediaType: mediaTypeOf(file.name),
    charset,
  }));
  await workspace.files.put(textKeyOf(file), JSON.stringify(text), { reader: READER });
  return text;
}
