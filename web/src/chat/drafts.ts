import { readDraft, useDraft as useStoredDraft, writeDraft } from "../lib/drafts.ts";
import { setUploads, uploadsAt } from "./files/uploads.ts";
import type { FileBlock } from "./turns.ts";

/** The key under which a chat's uploads are kept. */
export const keyOf = (threadId: string | null): string => threadId ?? "new";

const idOf = (threadId: string | null): string => `message/${keyOf(threadId)}`;

/** What has been typed and not sent. */
export const useDraft = (threadId: string | null): string => useStoredDraft<string>(idOf(threadId))[0] ?? "";

export const setDraft = (threadId: string | null, text: string): void => writeDraft(idOf(threadId), text);

/** Gives back a message that could not be sent, ahead of anything typed since. */
export function restoreDraft(threadId: string | null, text: string, files: FileBlock[]): void {
  const restored = files.map(({ file_id, name = "" }) => ({
    key: file_id,
    fileId: file_id,
    name,
    progress: 1,
  }));
  setUploads(keyOf(threadId), (uploads) => [...restored, ...uploads]);
  const typedSince = readDraft<string>(idOf(threadId));
  setDraft(threadId, typedSince ? `${text}\n${typedSince}` : text);
}

/** Empties the message box, and gives what it held. Nothing while one of its files is on its way, or has failed. */
export function takeDraft(threadId: string | null): { text: string; files: FileBlock[] } | undefined {
  const place = keyOf(threadId);
  const uploads = uploadsAt(place);
  const files = uploads.flatMap(({ fileId, name }) =>
    fileId ? { type: "file" as const, file_id: fileId, name } : [],
  );
  if (files.length < uploads.length) return undefined;
  const text = (readDraft<string>(idOf(threadId)) ?? "").trim();
  setDraft(threadId, "");
  setUploads(place, () => []);
  return { text, files };
}
