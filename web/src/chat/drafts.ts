import { create } from "zustand";

/** What has been typed and not sent, by thread. */
const useDrafts = create<Record<string, string>>(() => ({}));

const keyOf = (threadId: string | null): string => threadId ?? "new";

export const useDraft = (threadId: string | null): string =>
  useDrafts((drafts) => drafts[keyOf(threadId)] ?? "");

export const setDraft = (threadId: string | null, text: string): void =>
  useDrafts.setState({ [keyOf(threadId)]: text });

/** Gives back a message that could not be sent, ahead of anything typed since. */
export function restoreDraft(threadId: string | null, text: string): void {
  const typedSince = useDrafts.getState()[keyOf(threadId)];
  setDraft(threadId, typedSince ? `${text}\n${typedSince}` : text);
}

/** Takes a message that was given back out of the box again, if it is still there as it was. */
export function withdrawDraft(threadId: string | null, text: string): void {
  const draft = useDrafts.getState()[keyOf(threadId)] ?? "";
  if (`${draft}\n`.startsWith(`${text}\n`)) setDraft(threadId, draft.slice(text.length + 1));
}
