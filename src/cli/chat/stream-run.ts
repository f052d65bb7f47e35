import type { RunBody } from "../../shared/client.ts";
import { endLine, note } from "../terminal/output.ts";
import { clearStatus, setStatus } from "../terminal/status.ts";
import type { Conversation } from "./conversation.ts";
import { runView, type Turn } from "./run-view.ts";

/** How long the server gets to confirm a cancel before we stop listening. */
const CANCEL_MS = 5000;

/**
 * Shows one run to its end. Ctrl-C cancels it on the server, and then this returns false. The cancel waits for
 * `mayCancel`, if that is given.
 */
export async function streamRun(
  conversation: Conversation,
  turn: Turn,
  request: RunBody,
  mayCancel?: Promise<unknown>,
): Promise<boolean> {
  const { client, threadId } = conversation;
  const show = runView(conversation, turn);
  const hangUp = new AbortController();
  let giveUp: NodeJS.Timeout | undefined;
  let isWanted = true;
  let isOver = false;
  Object.assign(turn, { runId: undefined, status: undefined, interrupt: undefined });

  const cancel = (): void => {
    if (!turn.runId) return;
    const params = { thread_id: threadId, run_id: turn.runId };
    client
      .request("POST", "/threads/{thread_id}/runs/{run_id}/cancel", { params, signal: hangUp.signal })
      .catch(() => hangUp.abort());
  };
  // Launchers such as npm forward the signal too, so one Ctrl-C can arrive several times.
  const onInterrupt = async (): Promise<void> => {
    if (!isWanted) return;
    isWanted = false;
    await mayCancel;
    if (isOver) return;
    giveUp = setTimeout(() => hangUp.abort(), CANCEL_MS);
    cancel();
  };

  const body: RunBody = {
    ...request,
    stream_mode: ["messages-tuple", "updates", "tools", "custom"],
    stream_subgraphs: true,
    multitask_strategy: "reject",
  };
  process.on("SIGINT", onInterrupt);
  setStatus("Working");
  try {
    for await (const event of client.streamRun(threadId, body, hangUp.signal)) {
      show(event);
      // Ctrl-C came before the run's id did.
      if (giveUp && event.event === "metadata") cancel();
    }
  } catch (error) {
    if (!giveUp) throw error;
    note("The server did not confirm the cancel, so the run may still be going.", "yellow");
  } finally {
    isOver = true;
    process.off("SIGINT", onInterrupt);
    clearTimeout(giveUp);
    clearStatus();
    endLine();
  }
  return isWanted;
}
