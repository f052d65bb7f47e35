// What to send after a provider has refused a prompt as too long, and what the team should learn from that.
import { ApiError } from "../../shared/errors.ts";
import type { Message } from "../../shared/messages.ts";
import { isAboutTokens, remedyFor, windowInRefusal } from "../models/window.ts";
import type { Context } from "./context.ts";
import type { RunContext, Scope } from "./run.ts";
import { overhead, planWithin, windowFor } from "./visible-context.ts";

/** A conversation shorter than this was not refused for its length. */
const FEWEST_TOKENS = 1000;

export interface Refit {
  windowTokens: number;
  /** It is a guess that is to be remembered if the provider takes it. */
  isLesson?: boolean;
}

const hasImage = ({ content }: Message): boolean =>
  typeof content !== "string" && content.some(({ type }) => type === "image_url");

/** A wrong guess would shorten all of the team's threads, so the refusal must be one that the window explains. */
function showsTheWindow(run: RunContext, refused: Context, size: number, refusal: ApiError): boolean {
  const isNearStated = size > (run.model.window.stated?.tokens ?? 0) / 3;
  return (
    isAboutTokens(refusal) &&
    isNearStated &&
    refused.tokens >= FEWEST_TOKENS &&
    !refused.messages.some(hasImage)
  );
}

/** Tries the window that the provider named, or else half of what it refused, or anything less. Throws if nothing is left to try. */
export async function afterOverflow(
  run: RunContext,
  scope: Scope,
  refused: Context,
  refusal: ApiError,
): Promise<Refit> {
  const { window } = run.model;
  const named = windowInRefusal(refusal);
  if (named && named < (window.safeTokens ?? window.contextTokens)) {
    await run.model.noteOverflow(named);
    if (planWithin(run, scope, named)) return { windowTokens: named };
  }

  const fixed = overhead(run, scope, refused);
  const size = fixed + refused.tokens;
  for (const guess of [fixed + Math.floor(refused.tokens / 2), size - 2].map(windowFor)) {
    const plan = planWithin(run, scope, guess);
    if (plan && plan.fit.tokens < refused.tokens)
      return { windowTokens: guess, isLesson: showsTheWindow(run, refused, size, refusal) };
  }
  const remedy = remedyFor(window);
  throw remedy ? new ApiError(refusal.code, `${refusal.message} (${remedy})`) : refusal;
}
