import { t } from "i18next";
import type { Decision } from "../../../src/shared/approvals.ts";
import type { RunBody } from "../../../src/shared/client.ts";
import { RequestError } from "../../../src/shared/client.ts";
import type { Message } from "../../../src/shared/messages.ts";
import type { StreamMode } from "../../../src/shared/runs.ts";
import type { ThreadState } from "../../../src/shared/threads.ts";
import { localTimezone } from "../../../src/shared/timezone.ts";
import { refreshAgents } from "../lib/agents.ts";
import { api } from "../lib/api.ts";
import { randomId } from "../lib/ids.ts";
import { registered } from "../lib/module.ts";
import { goTo, threadPath } from "../lib/navigation.ts";
import { useSavedState } from "../lib/saved-state.ts";
import { showError } from "../lib/toasts.ts";
import { hasExpired } from "./approvals/proposal-view.tsx";
import { restoreDraft, takeDraft } from "./drafts.ts";
import { branchFrom, history } from "./history.ts";
import { catchUp, findRuns, follow, takeOver, useConversation } from "./open-conversation.ts";
import { createThread } from "./threads/thread-actions.ts";
import { rebinding } from "./threads/thread-queries.ts";
import type { FileBlock } from "./turns.ts";

const STREAM_MODES: StreamMode[] = ["values", "updates", "messages-tuple", "custom"];

interface RunPlan {
  /** What to show until the server's first event. */
  messages?: Message[];
  request(threadId: string): RunBody | Promise<RunBody>;
  onRefusal?(threadId: string | null): void;
  /** What Try again does after a refusal. By default it runs the same plan again. */
  tryAgain?(threadId: string | null): void;
}

async function startThread(signal: AbortSignal): Promise<string> {
  const threadId = await createThread();
  if (!signal.aborted) {
    useConversation.setState({ threadId });
    // The query holds what is open beside the chat.
    goTo(threadPath(threadId) + location.search);
  }
  return threadId;
}

/** A lack of credits or of a model stays on the page, since putting it right takes longer than a toast lasts. */
function showRefusal(error: unknown, plan: RunPlan, threadId: string | null): void {
  const tryAgain = (): void => (plan.tryAgain ? plan.tryAgain(threadId) : void run(plan));
  if (error instanceof RequestError && ["agent_removed", "not_found"].includes(error.code))
    void refreshAgents();
  if (error instanceof RequestError && (error.status === 402 || error.code === "model_not_configured"))
    useConversation.setState({ refusal: { error, tryAgain } });
  else showError(error);
}

/** The request names no agent: the thread's binding, which the dropdown has set, decides. */
async function run(plan: RunPlan): Promise<void> {
  const { messages, request, onRefusal } = plan;
  const before = useConversation.getState();
  if (before.phase !== "idle") return;
  const signal = takeOver();
  const main = { messages: messages ?? before.main.messages, summary: before.main.summary };
  useConversation.setState({
    phase: "running",
    runId: undefined,
    main,
    failure: undefined,
    refusal: undefined,
    stoppedRunId: undefined,
  });

  let { threadId } = before;
  try {
    threadId ??= await startThread(signal);
    await rebinding.get(threadId);
    const body: RunBody = {
      ...(await request(threadId)),
      stream_mode: STREAM_MODES,
      stream_subgraphs: true,
      multitask_strategy: "reject",
      config: {
        configurable: {
          approval: useSavedState.getState().approval,
          timezone: localTimezone(),
          ...Object.assign({}, ...registered("runSettings").map((read) => read())),
        },
      },
    };
    // Leaving the thread must not cut off a request that the server has yet to accept.
    const hangUp = new AbortController();
    signal.addEventListener("abort", () => useConversation.getState().runId && hangUp.abort());
    await follow(api.streamRun(threadId, body, hangUp.signal), signal, true);
  } catch (error) {
    if (signal.aborted) return;
    if (!useConversation.getState().runId) {
      useConversation.setState({ main: before.main });
      onRefusal?.(threadId);
      showRefusal(error, plan, threadId);
    }
  }
  if (threadId) await catchUp(threadId, signal);
  else useConversation.setState(before, true);
}

/** The state in which a person's message was the newest. */
async function stateEndingOn(threadId: string, messageId: string): Promise<ThreadState> {
  for await (const state of history(threadId, { metadata: { source: "input" } })) {
    if (state.values.messages?.at(-1)?.id === messageId) return state;
  }
  throw new Error(t("cannotBranch", { ns: "chat" }));
}

function messagesBefore(messageId: string): Message[] {
  const { messages } = useConversation.getState().main;
  const position = messages.findIndex(({ id }) => id === messageId);
  return messages.slice(0, position);
}

function ask(text: string, files: FileBlock[], replacedId: string | undefined): Promise<void> {
  const question: Message = {
    type: "human",
    id: randomId(),
    content: files.length > 0 ? [...(text ? [{ type: "text" as const, text }] : []), ...files] : text,
    additional_kwargs: {},
    response_metadata: {},
  };
  const earlier = replacedId ? messagesBefore(replacedId) : useConversation.getState().main.messages;
  return run({
    messages: [...earlier, question],
    request: async (threadId) => ({
      input: { messages: [question] },
      ...(replacedId && branchFrom((await stateEndingOn(threadId, replacedId)).parent_checkpoint)),
    }),
    onRefusal: (threadId) => restoreDraft(threadId, text, files),
    // The message went back into the box, where it may have been reworded since.
    tryAgain(threadId) {
      const draft = takeDraft(threadId);
      if (draft?.text || draft?.files.length) void ask(draft.text, draft.files, replacedId);
      else if (draft) void ask(text, files, replacedId);
    },
  });
}

/** Asks at the end of the conversation, or in place of an earlier question and all that followed it. */
export async function sendMessage(text: string, files: FileBlock[] = [], replacedId?: string): Promise<void> {
  const { threadId, interrupt } = useConversation.getState();
  const isWriteWaiting = interrupt?.value.action_requests.some(
    ({ proposal }) => proposal && !hasExpired(proposal),
  );
  if (!isWriteWaiting) return ask(text, files, replacedId);

  // Until the user has answered, the message stays where it was typed.
  if (!replacedId) restoreDraft(threadId, text, files);
  useConversation.setState({
    sendAnyway() {
      // An admin has just decided, and the chat is going on.
      if (useConversation.getState().phase !== "idle") return;
      if (!replacedId) takeDraft(threadId);
      void ask(text, files, replacedId);
    },
  });
}

export const regenerate = (question: Message): Promise<void> =>
  run({
    messages: [...messagesBefore(question.id), question],
    request: async (threadId) => branchFrom((await stateEndingOn(threadId, question.id)).checkpoint),
  });

/** Moves the thread to a checkpoint by an empty state update, so that the next message from any client continues that branch. */
export async function switchBranch(checkpointId: string): Promise<void> {
  const { threadId } = useConversation.getState();
  if (!threadId) return;
  const signal = takeOver();
  const body = { checkpoint_id: checkpointId };
  await api
    .request("POST", "/threads/{thread_id}/state", { params: { thread_id: threadId }, body })
    .catch(showError);
  await catchUp(threadId, signal);
}

/** Goes on from where a failed or stopped run left off. */
export const retry = (): Promise<void> => run({ request: () => ({}) });

/** Sends the approval's id, so that a stale card can never answer a newer request. */
export const decide = (interruptId: string, decisions: Decision[]): Promise<void> =>
  run({ request: () => ({ command: { resume: { [interruptId]: { decisions } } } }) });

/** Resolves once the run that is being started has an id, or has failed to start. */
function untilStarted(): Promise<void> {
  return new Promise((resolve) => {
    const stopWatching = useConversation.subscribe(({ phase, runId }) => {
      if (phase === "running" && !runId) return;
      stopWatching();
      resolve();
    });
  });
}

export async function stop(): Promise<void> {
  const asked = useConversation.getState();
  if (!asked.runId) await untilStarted();
  const threadId = asked.threadId ?? useConversation.getState().threadId;
  if (!threadId) return;
  try {
    const runId = asked.runId ?? (await findRuns(threadId)).active?.run_id;
    if (runId)
      await api.request("POST", "/threads/{thread_id}/runs/{run_id}/cancel", {
        params: { thread_id: threadId, run_id: runId },
      });
  } catch (error) {
    showError(error);
  }
}
