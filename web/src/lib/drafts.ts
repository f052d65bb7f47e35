import { isEqual } from "es-toolkit";
import { create } from "zustand";
import { hideInData } from "../../../src/shared/secrets/index.ts";

// What has been typed and not saved, by id. It is held in memory, so it outlasts a dialog or a page, and is put in
// sessionStorage to outlast a reload. That is the tab's own, so two tabs never overwrite each other's.

const STORAGE_PREFIX = "signalbox.drafts.v1:";

/** The id prefix of drafts that may hold long work, such as source code. The browser asks before it closes a tab that has one. */
export const SOURCE = "source/";

const useDrafts = create<Record<string, unknown>>(() => ({}));

/** Absent while nobody is signed in. */
let storageKey: string | undefined;

export const readDraft = <Draft>(id: string): Draft | undefined =>
  useDrafts.getState()[id] as Draft | undefined;

/** A draft is JSON. `undefined` drops it. */
export const writeDraft = <Draft>(id: string, draft: Draft | undefined): void =>
  useDrafts.setState({ [id]: draft });

export const useDraft = <Draft>(id: string): [Draft | undefined, (draft: Draft | undefined) => void] => [
  useDrafts((drafts) => drafts[id] as Draft | undefined),
  (draft) => writeDraft(id, draft),
];

/** `scope` names the user and tenant, who alone get these drafts back. */
export function restoreDrafts(scope: string): void {
  storageKey = STORAGE_PREFIX + scope;
  try {
    useDrafts.setState(JSON.parse(sessionStorage.getItem(storageKey) ?? "{}"));
  } catch (error) {
    console.warn("The drafts could not be read.", error);
  }
}

export function forgetDrafts(): void {
  storageKey = undefined;
  useDrafts.setState({}, true);
  try {
    for (const key of Object.keys(sessionStorage))
      if (key.startsWith(STORAGE_PREFIX)) sessionStorage.removeItem(key);
  } catch {
    // A browser that refuses storage has nothing in it.
  }
}

const unsaved = (): [string, unknown][] => Object.entries(useDrafts.getState()).filter(([, draft]) => draft);

/** Writes the drafts to sessionStorage, except those that hold a secret, and returns the ids of those written. */
function storeDrafts(): string[] {
  if (!storageKey) return [];
  const safe = unsaved().filter(([, draft]) => isEqual(hideInData(draft), draft));
  try {
    // Removed first, so that older drafts do not come back if the storage is too full for the new ones.
    sessionStorage.removeItem(storageKey);
    if (safe.length > 0) sessionStorage.setItem(storageKey, JSON.stringify(Object.fromEntries(safe)));
    return safe.map(([id]) => id);
  } catch {
    return [];
  }
}

// A phone may end a hidden tab with no further event.
document.addEventListener("visibilitychange", storeDrafts);
addEventListener("beforeunload", (event) => {
  const stored = storeDrafts();
  if (unsaved().some(([id]) => id.startsWith(SOURCE) || !stored.includes(id))) event.preventDefault();
});
