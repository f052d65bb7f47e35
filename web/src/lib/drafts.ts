import { create, type StoreApi, type UseBoundStore } from "zustand";

/** Unsaved work by id. It outlasts the page that it was typed on, and the browser asks before a reload loses it. */
export function createDrafts<Draft>(): UseBoundStore<StoreApi<Record<string, Draft | undefined>>> {
  const useDrafts = create<Record<string, Draft | undefined>>(() => ({}));
  addEventListener("beforeunload", (event) => {
    if (Object.values(useDrafts.getState()).some(Boolean)) event.preventDefault();
  });
  return useDrafts;
}
