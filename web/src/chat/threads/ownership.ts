import { create } from "zustand";
import { useCanWrite } from "../../lib/me.ts";
import { useSavedState } from "../../lib/saved-state.ts";

/** Who shared each of the teammates' threads that the page has come across. */
export const useSharers = create<Record<string, string | undefined>>(() => ({}));

/** Whether the open chat takes messages from this user: it is their own, and they are no viewer. */
export function useCanContinue(): boolean {
  const threadId = useSavedState(({ shownThreadId }) => shownThreadId);
  const isTeammates = useSharers((sharers) => Boolean(threadId && sharers[threadId]));
  return useCanWrite() && !isTeammates;
}
