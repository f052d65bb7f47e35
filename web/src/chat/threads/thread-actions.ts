import { api } from "../../lib/api.ts";
import { goTo } from "../../lib/navigation.ts";
import { AUTO, setBindings, useSavedState } from "../../lib/saved-state.ts";
import { showError } from "../../lib/toasts.ts";
import { rebinding, refreshThreads } from "./thread-queries.ts";

/** Makes a thread that is bound to the dropdown's agent, or left for the server to route. */
export async function createThread(): Promise<string> {
  const { newThreadAgent } = useSavedState.getState();
  const graph_id = newThreadAgent === AUTO ? undefined : newThreadAgent;
  const { thread_id } = await api.request("POST", "/threads", { body: { metadata: { graph_id } } });
  setBindings({ [thread_id]: graph_id });
  return thread_id;
}

export async function renameThread(threadId: string, title: string): Promise<void> {
  await api.request("PATCH", "/threads/{thread_id}", {
    params: { thread_id: threadId },
    body: { metadata: { title } },
  });
  await refreshThreads();
}

export async function deleteThread(threadId: string): Promise<void> {
  await api.request("DELETE", "/threads/{thread_id}", { params: { thread_id: threadId } });
  if (useSavedState.getState().currentThreadId === threadId) goTo("/", { replace: true });
  await refreshThreads();
}

function rebind(threadId: string, agentId: string): void {
  setBindings({ [threadId]: agentId });
  // One after the other, so that the last choice is the one that stays.
  const change: Promise<unknown> = Promise.resolve(rebinding.get(threadId))
    .then(() =>
      api.request("PATCH", "/threads/{thread_id}", {
        params: { thread_id: threadId },
        body: { metadata: { graph_id: agentId } },
      }),
    )
    .catch(showError)
    .finally(() => {
      if (rebinding.get(threadId) === change) rebinding.delete(threadId);
      void refreshThreads();
    });
  rebinding.set(threadId, change);
}

export function chooseAgent(agentId: string): void {
  const { shownThreadId } = useSavedState.getState();
  if (shownThreadId) rebind(shownThreadId, agentId);
  else useSavedState.setState({ newThreadAgent: agentId });
}
