// The user's words, the changes and the handles in a stretch of conversation. No model has a say in them.
import { attemptAsync, uniq } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import type { AiMessage, Message, ToolCall } from "../../shared/messages.ts";
import { hideInData } from "../../shared/secrets/index.ts";
import { clip } from "../../shared/text.ts";
import { askAgent, loadSkill } from "./builtin-tools.ts";
import { callKey, OUTCOME_UNKNOWN, pairCallsWithResults } from "./messages.ts";
import { withRemoteTools } from "./remote-tools.ts";
import type { RunContext, Scope } from "./run.ts";
import { filesIn, handleIn, outcomeIn, resultIn } from "./stubs.ts";
import { type Words, wordsOf } from "./user-words.ts";

const ARGS_CHARS = 160;

interface Records {
  words: Words[];
  changes: JsonObject[];
  handles: JsonObject[];
  skills: string[];
}

interface MadeCall {
  request: AiMessage;
  call: ToolCall;
  result: JsonObject;
}

function callsIn(messages: Message[]): MadeCall[] {
  const paired = pairCallsWithResults(messages);
  return paired.flatMap((request, at) =>
    request.type === "ai"
      ? request.tool_calls.map((call, index) => {
          const reply = paired[at + 1 + index];
          return { request, call, result: reply?.type === "tool" ? resultIn(reply) : {} };
        })
      : [],
  );
}

/** The conversation of the sub-agent that a call started, if it started one. */
function innerMessages(run: RunContext, scope: Scope, request: AiMessage, call: ToolCall): Message[] {
  if (call.name !== askAgent.name) return [];
  const inner = run.transcript({ ...scope, key: callKey(request, call) }).newestFirst();
  return Array.from(inner, ({ message }) => message).reverse();
}

/** A sub-agent's answer may say anything of what it did, so its own calls are read. */
const withInnerCalls = (run: RunContext, scope: Scope, calls: MadeCall[]): MadeCall[] =>
  calls.flatMap((made) => [
    ...withInnerCalls(run, scope, callsIn(innerMessages(run, scope, made.request, made.call))),
    made,
  ]);

/** What people said, in order, also on rejecting a sub-agent's call. A sub-agent's task was written by a model. */
function wordsIn(run: RunContext, scope: Scope, messages: Message[], isSubAgent: boolean): Words[] {
  return messages.flatMap((message) => {
    if (message.type !== "ai") return isSubAgent && message.type === "human" ? [] : wordsOf(message);
    return message.tool_calls.flatMap((call) =>
      wordsIn(run, scope, innerMessages(run, scope, message, call), true),
    );
  });
}

async function isChange(run: RunContext, { call, result }: MadeCall): Promise<boolean> {
  const { status, reason, change_id, plan_id } = result;
  if (change_id || plan_id || reason === OUTCOME_UNKNOWN.reason) return true;
  if (status === "error" && String(reason).includes(" rejected this call. ")) return true;
  const builtIn = run.toolkit.tools.get(call.name);
  if (builtIn) return builtIn.effect !== "read";
  // A server's tool that has gone since may have been a write.
  const remote = run.tools.get(call.name);
  if (!remote) return status === "success";
  const [, isWrite] = await attemptAsync(async () => remote.external?.isWrite(call.args, run.workspace));
  return isWrite === null || isWrite === true;
}

/** With the arguments that were used, which an approver may have edited. */
const describeCall = ({ name, args }: ToolCall, { args_edited_by_user }: JsonObject): string =>
  clip(`${name} ${JSON.stringify(hideInData(args_edited_by_user ?? args))}`, ARGS_CHARS);

function attachedTo(message: Message): JsonObject[] {
  const blocks = typeof message.content === "string" ? [] : message.content;
  return blocks.flatMap((block) =>
    block.type === "file" ? { file_id: block.file_id, name: block.name, from: "attached" } : [],
  );
}

export async function recordsIn(run: RunContext, scope: Scope, messages: Message[]): Promise<Records> {
  const own = callsIn(messages);
  const calls = withInnerCalls(run, scope, own);
  const withRemote =
    calls.length > 0
      ? await withRemoteTools(
          run,
          scope,
          calls.map(({ call }) => call),
        )
      : run;
  const changing = await Promise.all(calls.map((made) => isChange(withRemote, made)));
  const made = calls.flatMap(({ call, result }) =>
    [handleIn(result) ?? [], filesIn(result)]
      .flat()
      .map((handle) => ({ ...handle, from: describeCall(call, result) })),
  );
  const loads = own.filter(({ call, result }) => call.name === loadSkill.name && result.status === "success");
  return {
    words: wordsIn(run, scope, messages, scope.path.length > 0),
    changes: calls
      .filter((_, at) => changing[at])
      .map(({ call, result }) => ({ call: describeCall(call, result), ...outcomeIn(result) })),
    handles: [...made, ...messages.flatMap(attachedTo)],
    skills: uniq(loads.map(({ call }) => clip(String(call.args.name), ARGS_CHARS))),
  };
}
