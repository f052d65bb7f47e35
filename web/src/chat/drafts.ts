import { create } from "zustand";
import { setUploads, uploadsAt } from "../files/uploads.ts";
import type { FileBlock } from "./turns.ts";

/** What has been typed and not sent, by thread. */
const useDrafts = create<Record<string, string>>(() => ({}));

/** Also the place of its uploads. */
export const keyOf = (threadId: string | null): string => threadId ?? "new";

export const useDraft = (threadId: string | null): string =>
  useDrafts((drafts) => drafts[keyOf(threadId)] ?? "");

export const setDraft = (threadId: string | null, text: string): void =>
  useDrafts.setState({ [keyOf(threadId)]: text });

/** Gives back a message that could not be sent, ahead of anything typed since. */
export function restoreDraft(threadId: string | null, text: string, files: FileBlock[]): void {
  const restored = files.map(({ file_id, name = "" }) => ({
    key: file_id,
    fileId: file_id,
    name,
    progress: 1,
  }));
  setUploads(keyOf(threadId), (uploads) => [...restored, ...uploads]);
  const typedSince = useDrafts.getState()[keyOf(threadId)];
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
  const text = (useDrafts.getState()[place] ?? "").trim();
  setDraft(threadId, "");
  setUploads(place, () => []);
  return { text, files };
}
