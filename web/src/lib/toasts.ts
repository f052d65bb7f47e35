import { create } from "zustand";
import { describeError, noticeSignOut } from "./api.ts";

export const useToast = create<{ serial: number; text?: string }>(() => ({ serial: 0 }));

export const showToast = (text: string): void =>
  useToast.setState(({ serial }) => ({ serial: serial + 1, text }));

/** For a failed action that has no place of its own to say so. */
export function showError(error: unknown): void {
  noticeSignOut(error);
  showToast(describeError(error));
}
