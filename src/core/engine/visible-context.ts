// How much of a conversation the model is sent.

import { ApiError, isApiError } from "../../shared/errors.ts";
import type { Message } from "../../shared/messages.ts";
import { estimateTokens } from "../models/tokens.ts";
import { describeTeam } from "../models/turn-context.ts";
import { remedyFor } from "../models/window.ts";
import { briefingText } from "./briefings.ts";
import { type Context, type Fold, fitContext, type Unfolded } from "./context.ts";
import { offeredTools, toolTokens } from "./offered-tools.ts";
import { systemPrompt } from "./prompt.ts";
import type { RunContext, Scope, StoredSummary } from "./run.ts";
import { readUnfolded } from "./unfolded.ts";

/** The rest of the window is for the reply and the error in our estimates. */
const INPUT_SHARE = 0.8;

export interface ContextPlan {
  fit: Context | Fold;
  /** The tokens that the messages may take. */
  budget: number;
  windowTokens: number;
  summary: StoredSummary | undefined;
}

/** The tokens of a request, apart from its messages. */
export function overhead(run: RunContext, scope: Scope, { messages }: Pick<Context, "messages">): number {
  const text =
    systemPrompt(run.catalog, scope) + (run.turn ? describeTeam(run.turn) : "") + briefingText(scope);
  return estimateTokens(text) + toolTokens(offeredTools(run, scope, messages));
}

/** The window that a request of this size fills. */
export const windowFor = (inputTokens: number): number => Math.ceil(inputTokens / INPUT_SHARE);

export const inputTokensIn = (windowTokens: number): number => Math.floor(windowTokens * INPUT_SHARE);

const unfoldedOf = (run: RunContext, scope: Scope): Unfolded =>
  readUnfolded(run.transcript(scope), run.model.window.contextTokens);

/** The messages whose calls the model can still see, though not always their whole results. */
export const visibleMessages = (run: RunContext, scope: Scope): Message[] =>
  unfoldedOf(run, scope).entries.map(({ message }) => message);

function planFor(run: RunContext, scope: Scope, windowTokens: number): ContextPlan {
  const unfolded = unfoldedOf(run, scope);
  const beside = (messages: Message[]): ContextPlan => {
    const budget = inputTokensIn(windowTokens) - overhead(run, scope, { messages });
    return { fit: fitContext(unfolded, budget), budget, windowTokens, summary: unfolded.summary };
  };
  // The tools of loaded skills may use the margin, if the turn would not fit otherwise.
  return ifItFits(() => beside(unfolded.entries.map(({ message }) => message))) ?? beside([]);
}

function ifItFits(attempt: () => ContextPlan): ContextPlan | undefined {
  try {
    return attempt();
  } catch (error) {
    if (!isApiError(error)) throw error;
    return undefined;
  }
}

/** Nothing if the current turn alone needs a larger window. */
export const planWithin = (run: RunContext, scope: Scope, windowTokens: number): ContextPlan | undefined =>
  ifItFits(() => planFor(run, scope, windowTokens));

/** What the model is to see at this point in the conversation. `guess` is a smaller window to keep to, if the turn allows. */
export function planContext(run: RunContext, scope: Scope, guess?: number): ContextPlan {
  const { window } = run.model;
  const smaller = Math.min(guess ?? window.contextTokens, window.safeTokens ?? window.contextTokens);
  try {
    return (
      (smaller < window.contextTokens && planWithin(run, scope, smaller)) ||
      planFor(run, scope, window.contextTokens)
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
