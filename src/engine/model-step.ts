import { ApiError, isApiError } from "../api/errors.ts";
import { type AiMessage, textOf } from "../api/messages.ts";
import { estimateTokens } from "../models/tokens.ts";
import { newId } from "../platform/ids.ts";
import { type Context, fitContext } from "./context.ts";
import { offeredTools, systemPrompt } from "./prompt.ts";
import { REPEATS_TO_STOP, repeatCount } from "./repetition.ts";
import type { RunContext, Scope } from "./run.ts";
import { declarationOf } from "./tool.ts";

/** The rest of the context is for the reply, a loaded skill's tools and the error in our estimates. */
const INPUT_SHARE = 0.8;

const MAX_REFITS = 4;

const toolTokens = (tools: unknown[]): number => estimateTokens(JSON.stringify(tools));

/** The messages that the model sees at this point in the conversation. */
export function visibleContext(
  run: RunContext,
  scope: Scope,
  budget: number = fullBudget(run, scope),
): Context {
  return fitContext(run.transcript(scope).newestFirst(), budget);
}

function fullBudget(run: RunContext, scope: Scope): number {
  const tools = offeredTools(run, scope, []).map(declarationOf);
  const fixed = estimateTokens(systemPrompt(run.catalog, scope)) + toolTokens(tools);
  return Math.floor(run.model.contextTokens * INPUT_SHARE) - fixed;
}

/** Asks the model for its next message. */
export async function askModel(run: RunContext, scope: Scope): Promise<AiMessage> {
  let context = visibleContext(run, scope);
  for (let refits = 0; ; refits++) {
    try {
      return await requestReply(run, scope, context);
    } catch (error) {
      // The provider's context is smaller than the settings say, so try again with half.
      const overflowed = isApiError(error) && error.code === "context_overflow" && refits < MAX_REFITS;
      const smaller = overflowed ? halved(run, scope, context) : undefined;
      if (!smaller) throw error;
      context = smaller;
    }
  }
}

function halved(run: RunContext, scope: Scope, context: Context): Context | undefined {
  // If half is too little for the current turn, anything smaller than before is still worth a try.
  for (const budget of [Math.floor(context.tokens / 2), context.tokens - 1]) {
    try {
      return visibleContext(run, scope, budget);
    } catch (error) {
      if (!isApiError(error)) throw error;
    }
  }
  return undefined;
}

async function requestReply(
  run: RunContext,
  scope: Scope,
  { messages, tokens }: Context,
): Promise<AiMessage> {
  const id = newId();
  const system = systemPrompt(run.catalog, scope);
  const tools = offeredTools(run, scope, messages).map(declarationOf);
  const reply = await run.model.reply(scope.agent, {
    system,
    messages,
    tools,
    inputTokens: tokens + estimateTokens(system) + toolTokens(tools),
    signal: run.signal,
    onDelta: (delta) => run.report(scope, { type: "delta", messageId: id, delta }),
  });
  const response_metadata = { ...reply.response_metadata, agent_id: scope.agent.id, run_id: run.id };
  const message: AiMessage = { id, ...reply, response_metadata };

  if (message.tool_calls.length === 0 && textOf(message.content).trim() === "") {
    const why = response_metadata.finish_reason ?? "none given";
    throw new ApiError("empty_reply", `The model sent an empty reply (finish reason: ${why}). Try again.`);
  }
  if (repeatCount([...messages, message]) >= REPEATS_TO_STOP) {
    throw new ApiError(
      "model_repeating",
      "The model kept repeating the same tool calls, so the run was stopped.",
    );
  }
  return message;
}
