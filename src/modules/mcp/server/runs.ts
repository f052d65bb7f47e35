// Serves MCP clients' calls as ordinary runs, so that they pass the same gate, limits and audit.

import type { Tool } from "../../../core/engine/tool.ts";
import { type MemberContext, publicUrl } from "../../../core/http/route.ts";
import { requireRole } from "../../../core/platform/actor.ts";
import { parseJsonObject } from "../../../core/platform/json.ts";
import { threadOf } from "../../../core/threads/open.ts";
import { type RunStart, startRun } from "../../../core/threads/start-run.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { cutFields } from "../../../shared/cut-answers.ts";
import { ApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { textOf } from "../../../shared/messages.ts";
import { RunRequest } from "../../../shared/runs.ts";
import { splitCommand } from "../../../shared/slash-commands.ts";
import type { RunValues } from "../../../shared/threads.ts";

function outcomeOf(
  c: MemberContext,
  thread_id: string,
  { messages, __interrupt__, __error__ }: RunValues,
): JsonObject {
  if (__error__) return { status: "error", reason: __error__.message, thread_id };
  const requests = __interrupt__?.[0]?.value.action_requests;
  if (requests) {
    const page = requests.some(({ proposal }) => proposal) ? "approvals" : `threads/${thread_id}`;
    return {
      status: "waiting_for_approval",
      reason: `Nothing has been changed. A person must decide at ${publicUrl(c, `/app/${page}`)}; it cannot be approved from here. get_outcome says what became of it.`,
      requests: requests.map(({ description, proposal }) => ({
        description,
        diff: proposal?.diff,
        plan: proposal?.plan,
      })),
      thread_id,
    };
  }
  const last = messages?.at(-1);
  const text = textOf(last?.content ?? "");
  return last?.type === "tool"
    ? (parseJsonObject(text) ?? {})
    : { status: "success", ...cutFields(last), answer: text, thread_id };
}

async function runToEnd(
  c: MemberContext,
  fields: JsonObject,
  start: Omit<RunStart, "request">,
): Promise<JsonObject> {
  const request = parseOrRefuse(RunRequest, {
    ...fields,
    metadata: { via: "mcp" },
    multitask_strategy: "reject",
  });
  const { threadId, reply } = await startRun(c, { ...start, request }, "wait");
  return outcomeOf(c, threadId, await new Response(reply).json());
}

/** Only a write keeps its thread, where the outcome can be read later. */
export async function callTool(c: MemberContext, tool: Tool, args: JsonObject): Promise<JsonObject> {
  // If the call cannot be classified, start the run anyway. It refuses the call and records it.
  const mayWrite = await tool.external?.isWrite(args, c.workspace).catch(() => true);
  const call = { name: tool.name, args, text: `/tool ${tool.name} ${JSON.stringify(args)}` };
  return runToEnd(c, { assistant_id: "core", on_completion: mayWrite ? "keep" : "delete" }, { call });
}

export async function askAgent(
  c: MemberContext,
  agent: string,
  question: string,
  threadId?: string,
): Promise<JsonObject> {
  requireRole(c.actor, "member");
  if (splitCommand(c.toolkit.slashCommands, question))
    throw new ApiError("invalid_request", "Slash commands are not offered here. Ask in words.");
  if (threadId && (await c.tenant.getThread(c.actor, threadId)).status === "interrupted")
    throw new ApiError(
      "thread_busy",
      "That thread is waiting for an approval, which a new question would withdraw.",
    );
  return runToEnd(
    c,
    { assistant_id: agent, input: { messages: question }, on_completion: "keep" },
    { threadId },
  );
}

export async function readOutcome(c: MemberContext, threadId: string): Promise<JsonObject> {
  const entry = await c.tenant.getThread(c.actor, threadId);
  if (entry.status === "busy") return { status: "running", thread_id: threadId };
  const { values, interrupts, tasks } = await threadOf(c, entry).object.state();
  const failure = tasks[0]?.error;
  const __error__ = failure ? { error: "run_failed", message: failure } : undefined;
  return outcomeOf(c, threadId, { ...values, __interrupt__: interrupts, __error__ });
}
