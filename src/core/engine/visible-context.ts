// How much of a conversation the model is sent.
import { ApiError, isApiError } from "../../shared/errors.ts";
import { estimateTokens } from "../models/tokens.ts";
import { describeTeam } from "../models/turn-context.ts";
import { remedyFor } from "../models/window.ts";
import { type Context, fitContext } from "./context.ts";
import { offeredTools, toolTokens } from "./offered-tools.ts";
import { systemPrompt } from "./prompt.ts";
import type { RunContext, Scope } from "./run.ts";

/** The rest of the window is for the reply and the error in our estimates. */
const INPUT_SHARE = 0.8;

/** The tokens of a request, apart from its messages. */
export function overhead(run: RunContext, scope: Scope, { messages }: Pick<Context, "messages">): number {
  const text = systemPrompt(run.catalog, scope) + (run.turn ? describeTeam(run.turn) : "");
  return estimateTokens(text) + toolTokens(offeredTools(run, scope, messages));
}

/** The window that a request of this size fills. */
export const windowFor = (inputTokens: number): number => Math.ceil(inputTokens / INPUT_SHARE);

function fitTo(run: RunContext, scope: Scope, windowTokens: number): Context {
  const within = (fixed: number): Context =>
    fitContext(run.transcript(scope).newestFirst(), Math.floor(windowTokens * INPUT_SHARE) - fixed);
  const bare = overhead(run, scope, { messages: [] });
  const context = within(bare);
  // The loaded skills, and so the tools, are known only after the messages are chosen.
  const withSkills = overhead(run, scope, context);
  return (withSkills > bare && ifItFits(() => within(withSkills))) || context;
}

function ifItFits(attempt: () => Context): Context | undefined {
  try {
    return attempt();
  } catch (error) {
    if (!isApiError(error)) throw error;
    return undefined;
  }
}

/** Nothing if the current turn alone needs a larger window. */
export const contextWithin = (run: RunContext, scope: Scope, windowTokens: number): Context | undefined =>
  ifItFits(() => fitTo(run, scope, windowTokens));

/** The messages that the model sees at this point in the conversation. */
export function visibleContext(run: RunContext, scope: Scope): Context {
  const { window } = run.model;
  try {
    return (
      (window.safeTokens && contextWithin(run, scope, window.safeTokens)) ||
      fitTo(run, scope, window.contextTokens)
    );
  } catch (error) {
    if (!isApiError(error) || error.code !== "context_overflow") throw error;
    const size = `The window is ${window.contextTokens.toLocaleString("en")} tokens.`;
    throw new ApiError(
      error.code,
      `${error.message} ${size} ${remedyFor(window) ?? "Send a shorter message."}`,
    );
  }
}
