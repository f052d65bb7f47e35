import type { Interrupt } from "../src/shared/approvals.ts";
import type { JsonObject } from "../src/shared/common.ts";
import { textOf } from "../src/shared/messages.ts";
import type { ThreadState } from "../src/shared/threads.ts";
import type { Outcome, Task } from "./task.ts";
import type { Team } from "./team.ts";

const MAX_APPROVALS = 5;

export interface Attempt {
  task: string;
  /** What did not hold. None means a pass. */
  missed: string[];
  steps: number;
  tokens: number;
}

async function converse(
  team: Team,
  { agent = "auto", attachment, messages, approves }: Task,
): Promise<Outcome> {
  const { thread_id } = await team.client.request("POST", "/threads", { body: {} });
  async function run(request: JsonObject): Promise<ThreadState> {
    for await (const { event, data } of team.client.streamRun(thread_id, {
      assistant_id: agent,
      ...request,
    })) {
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
  };
}

export async function attempt(team: Team, task: Task): Promise<Attempt> {
  const missed = await converse(team, task)
    .then((outcome) => task.grade(team, outcome))
    .then(
      (grade) => Object.keys(grade).filter((claim) => !grade[claim]),
      (error: Error) => [error.message],
    );
  const { total } = await team.client.request("GET", "/usage/summary");
  return { task: task.name, missed, steps: total.calls, tokens: total.input_tokens + total.output_tokens };
}
