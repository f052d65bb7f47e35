// The time under the pointer, which every time chart on the page marks.

import { useSyncExternalStore } from "react";

let pointed: number | undefined;
const listeners = new Set<() => void>();

export function pointAt(time: number | undefined): void {
  pointed = time;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const usePointedTime = (): number | undefined => useSyncExternalStore(subscribe, () => pointed);
