import { CUT_NOTES, cutOf } from "../../shared/cut-answers.ts";
import { ApiError, isApiError } from "../../shared/errors.ts";
import { type AiMessage, type Message, type ToolCall, textOf } from "../../shared/messages.ts";
import type { ToolDeclaration } from "../models/api.ts";
import type { SentContext } from "../models/turn-context.ts";
import { newId } from "../platform/ids.ts";
import { briefingText } from "./briefings.ts";
import type { Context } from "./context.ts";
import { decodeArgs } from "./decode-args.ts";
import { prepareContext } from "./fold.ts";
import { offeredTools } from "./offered-tools.ts";
import { afterOverflow, type Refit } from "./overflow.ts";
import { systemPrompt } from "./prompt.ts";
import { REPEATS_TO_STOP, repeatCount } from "./repetition.ts";
import type { RunContext, Scope } from "./run.ts";
import { overhead } from "./visible-context.ts";

const MAX_REFITS = 4;

/** Asks the model for its next message. If the provider finds that too long, it is sent less, now and later. */
export async function askModel(run: RunContext, scope: Scope): Promise<AiMessage> {
  let refit: Refit | undefined;
  for (let refits = 0; ; refits++) {
    const context = await prepareContext(run, scope, refit?.windowTokens);
    try {
      const message = await requestReply(run, scope, context);
      if (refit?.isLesson) await run.model.noteOverflow(refit.windowTokens);
      return message;
    } catch (error) {
      if (!isApiError(error) || error.code !== "context_overflow" || refits === MAX_REFITS) throw error;
      refit = await afterOverflow(run, scope, context, error);
    }
  }
}

/** Adds the briefings to the question. One that was stored outside a run has no time of its own either. */
function withContext(run: RunContext, scope: Scope, messages: Message[]): Message[] {
  const at = messages.findLastIndex(({ type }) => type === "human");
  const question = messages[at];
  if (question?.type !== "human") return messages;
  const stored = question.response_metadata.context ?? run.turn;
  const context: SentContext | undefined = stored && { ...stored, briefings: briefingText(scope) };
  return messages.with(at, { ...question, response_metadata: { context } });
}

function decoded(call: ToolCall, tools: ToolDeclaration[]): ToolCall {
  const tool = tools.find(({ name }) => name === call.name);
  return tool ? { ...call, args: decodeArgs(call.args, tool.parameters) } : call;
}

function emptyReply(message: AiMessage): ApiError {
  const cut = cutOf(message);
  const why = cut
    ? `${CUT_NOTES[cut]} None of it had been written yet.`
    : `The model sent an empty reply (finish reason: ${message.response_metadata.finish_reason ?? "none given"}).`;
  return new ApiError(cut === "credits" ? "insufficient_credits" : "empty_reply", `${why} Try again.`);
}

async function requestReply(run: RunContext, scope: Scope, context: Context): Promise<AiMessage> {
  const id = newId();
  const { messages } = context;
  const tools = offeredTools(run, scope, messages);
  const reply = await run.model.reply(scope.agent, {
    system: systemPrompt(run.catalog, scope),
    messages: withContext(run, scope, messages),
    tools,
    inputTokens: context.tokens + overhead(run, scope, context),
    signal: run.signal,
    onDelta: (delta) => run.report(scope, { type: "delta", messageId: id, delta }),
  });
  const response_metadata = { ...reply.response_metadata, agent_id: scope.agent.id, run_id: run.id };
  const tool_calls = reply.tool_calls.map((call) => decoded(call, tools));
  const message: AiMessage = { id, ...reply, tool_calls, response_metadata };

  if (cutOf(message) === "stopped") return message;
  if (tool_calls.length === 0 && textOf(message.content).trim() === "") throw emptyReply(message);
  if (repeatCount([...messages, message]) >= REPEATS_TO_STOP) {
    throw new ApiError(
      "model_repeating",
      "The model kept repeating the same tool calls, so the run was stopped.",
    );
  }
  return message;
}
