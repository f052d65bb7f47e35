import { create } from "zustand";
import { setUploads } from "../files/uploads.ts";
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

/** Takes a message that was given back out of the box again, if it is still there as it was. */
export function withdrawDraft(threadId: string | null, text: string, files: FileBlock[]): void {
  setUploads(keyOf(threadId), (uploads) =>
    uploads.filter(({ key }) => !files.some(({ file_id }) => file_id === key)),
  );
  const draft = useDrafts.getState()[keyOf(threadId)] ?? "";
  if (`${draft}\n`.startsWith(`${text}\n`)) setDraft(threadId, draft.slice(text.length + 1));
}
