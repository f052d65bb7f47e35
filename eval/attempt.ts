import type { Interrupt } from "../src/shared/approvals.ts";
import type { JsonObject } from "../src/shared/common.ts";
import { textOf } from "../src/shared/messages.ts";
import type { ThreadState } from "../src/shared/threads.ts";
import type { Outcome, Task } from "./task.ts";
import type { Team } from "./team.ts";

const MAX_APPROVALS = 10;

/** Long enough for a small model on a processor. */
export const TIME_LIMIT_SECONDS = 1800;

export interface Attempt {
  task: Task;
  /** What did not hold. None means a pass. */
  missed: string[];
  modelCalls: number;
  tokens: number;
}

async function converse(
  team: Team,
  { agent = "auto", attachment, messages, approves }: Task,
  thread_id: string,
  signal: AbortSignal,
): Promise<Outcome> {
  async function run(request: JsonObject): Promise<ThreadState> {
    const body = { assistant_id: agent, ...request };
    for await (const { event, data } of team.client.streamRun(thread_id, body, signal)) {
      if (event === "error") throw new Error(`The run failed: ${(data as JsonObject).message}`);
    }
    return team.client.request("GET", "/threads/{thread_id}/state", { params: { thread_id } });
  }
  const approve = ({ value }: Interrupt): JsonObject => ({
    command: { resume: { decisions: value.action_requests.map(() => ({ type: "approve" })) } },
  });

  const file =
    attachment &&
    (await team.client.request("POST", "/files", {
      query: { name: attachment.name },
      body: new Blob([attachment.text]),
    }));
  let state: ThreadState | undefined;
  let approvalsAsked = 0;
  for (const text of messages) {
    const content = [{ type: "text", text }, ...(file && !state ? [{ type: "file", file_id: file.id }] : [])];
    state = await run({ input: { messages: [{ role: "user", content }] } });
    while (state.interrupts[0] && approvalsAsked++ < MAX_APPROVALS && approves)
      state = await run(approve(state.interrupts[0]));
  }
  return {
    answer: textOf(state?.values.messages?.findLast(({ type }) => type === "ai")?.content ?? ""),
    approvalsAsked,
    wasSummarised: state?.values.summary !== undefined,
  };
}

/** Waits for the end too, so that the model is free for the next task and the last call is counted. */
async function cancelRuns({ client }: Team, thread_id: string): Promise<void> {
  const runs = await client.request("GET", "/threads/{thread_id}/runs", { params: { thread_id } });
  for (const { run_id } of runs.filter(({ status }) => status === "pending" || status === "running")) {
    const params = { thread_id, run_id };
    // The run may have ended by itself since it was listed.
    await client.request("POST", "/threads/{thread_id}/runs/{run_id}/cancel", { params }).catch(() => {});
    await client.request("GET", "/threads/{thread_id}/runs/{run_id}/join", { params }).catch(() => {});
  }
}

/** Asks a task that has been set up, and grades it. The time limit is for the conversation alone. */
export async function attempt(team: Team, task: Task, seconds = TIME_LIMIT_SECONDS): Promise<Attempt> {
  const threadId = await team.addThread(task.history);
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const missed = await converse(team, task, threadId, signal)
    .catch(async (error: Error) => {
      await cancelRuns(team, threadId);
      throw signal.aborted ? new Error(`ended within ${seconds} s`) : error;
    })
    .then((outcome) => task.grade(team, outcome))
    .then(
      (grade) => Object.keys(grade).filter((claim) => !grade[claim]),
      (error: Error) => [error.message],
    );
  const { total } = await team.client.request("GET", "/usage/summary");
  return { task, missed, modelCalls: total.calls, tokens: total.input_tokens + total.output_tokens };
}
