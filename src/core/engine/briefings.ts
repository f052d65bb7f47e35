// An agent is told up front what it would otherwise spend its first step reading. None of it is stored, since it is
// out of date by the next turn.
import type { JsonObject } from "../../shared/common.ts";
import { isApiError } from "../../shared/errors.ts";
import { textOf } from "../../shared/messages.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import { clip } from "../../shared/text.ts";
import { estimateTokens } from "../models/tokens.ts";
import { logError } from "../platform/log.ts";
import type { RunContext, Scope } from "./run.ts";
import type { Briefing } from "./toolkit.ts";

const MAX_TOKENS = 1000;
/** Of the model's context, for each briefing. */
const MAX_SHARE = 0.07;
const LINE_CHARS = 700;
const REQUEST_CHARS = 2000;

export interface Briefed {
  text: string;
  facts: JsonObject | undefined;
}

/** Other people wrote the names in a line, so it is kept from starting another or closing the block. */
const plainLine = (line: string): string =>
  `- ${clip(hideInText(line), LINE_CHARS)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/<(?=\s*\/?\s*context)/gi, "‹")}`;

function textWithin({ heading, lines, tool }: Briefing, budget: number): string {
  let left = budget;
  const kept: string[] = [];
  for (const line of lines) {
    const plain = plainLine(line);
    left -= estimateTokens(plain);
    if (left < 0) break;
    kept.push(plain);
  }
  const more = lines.length - kept.length;
  return [heading, ...kept, ...(more > 0 ? [`${more} more are not shown: call ${tool}.`] : [])].join("\n");
}

function requestOf(run: RunContext, scope: Scope): string {
  for (const { message } of run.transcript(scope).newestFirst())
    if (message.type === "human") return textOf(message.content).slice(-REQUEST_CHARS);
  return "";
}

/** Makes the briefings that the agent's manifest names. One that fails is left out, since its tool can still be called. */
export async function withBriefings(run: RunContext, scope: Scope): Promise<Scope> {
  const names = scope.agent.briefings ?? [];
  if (scope.briefings || names.length === 0) return scope;
  const { contextTokens, safeTokens = contextTokens } = run.model.window;
  const budget = Math.min(MAX_TOKENS, safeTokens * MAX_SHARE);
  const about = { view: run.view, request: requestOf(run, scope) };
  const made = await Promise.all(
    names.map(async (name): Promise<[string, Briefed][]> => {
      const briefing = await run.toolkit.briefings
        .get(name)?.(run.workspace, about)
        .catch((error: unknown) => void (isApiError(error) || logError("agent_not_briefed", error)));
      return briefing ? [[name, { text: textWithin(briefing, budget), facts: briefing.facts }]] : [];
    }),
  );
  return { ...scope, briefings: new Map(made.flat()) };
}

export const briefingText = ({ briefings }: Scope): string =>
  [...(briefings?.values() ?? [])].map(({ text }) => text).join("\n");
