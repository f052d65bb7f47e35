import { create } from "zustand";
import { recheckSignIn } from "./api.ts";
import { type Explanation, explainError } from "./errors.ts";

export const useToast = create<{ serial: number; shown?: Explanation }>(() => ({ serial: 0 }));

const show = (shown: Explanation): void => useToast.setState(({ serial }) => ({ serial: serial + 1, shown }));

export const showToast = (text: string): void => show({ text });

/** For a failed action that has no place of its own to say so. */
export function showError(error: unknown): void {
  recheckSignIn(error);
  show(explainError(error));
}
