// How much context a model has, and what to do when that is too little.
import { ApiError } from "../../shared/errors.ts";
import {
  isOnPrivateNetwork,
  isVendorsOwn,
  listedWindowOf,
  type ModelChoice,
  sourceOf,
  vendorOf,
} from "./config.ts";
import { ModelFailure } from "./failures.ts";
import type { Usage } from "./usage.ts";

/** For a model of which nothing is known. */
const DEFAULT_TOKENS = 128_000;

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

export interface StatedWindow {
  tokens: number;
  server?: keyof typeof REMEDIES;
}

/** What a tenant has found out about its model. */
export interface LearnedWindow {
  source: string;
  /** What the server said when it was last asked. */
  stated?: StatedWindow;
  askedAt?: number;
  /** The prompt size that worked after the provider rejected a larger one. */
  overflow?: { tokens: number; at: number };
}

export interface ContextWindow {
  /** No prompt is sent that needs more. */
  contextTokens: number;
  /**
   * A lower target after an overflow. It may be a guess, so a single turn that needs more may still use
   * `contextTokens`.
   */
  safeTokens?: number;
  stated?: StatedWindow;
}

const REMEDIES = {
  ollama: "Start Ollama with OLLAMA_CONTEXT_LENGTH=32768 or more, or raise the model's num_ctx.",
  "llama.cpp": "Start llama-server with a larger --ctx-size.",
  vllm: "Start vLLM with a larger --max-model-len.",
};

export const remedyFor = ({ stated }: ContextWindow): string | undefined =>
  stated?.server && REMEDIES[stated.server];

const about = (choice: ModelChoice, learned: LearnedWindow | null): LearnedWindow | undefined =>
  learned?.source === sourceOf(choice) ? learned : undefined;

/** The `contextTokens` setting overrides the price table's window, but cannot exceed what the server reports. */
export function windowOf(choice: ModelChoice, learned: LearnedWindow | null): ContextWindow {
  const { stated, overflow } = about(choice, learned) ?? {};
  const wanted = choice.contextTokens ?? stated?.tokens ?? listedWindowOf(choice) ?? DEFAULT_TOKENS;
  const contextTokens = Math.min(wanted, stated?.tokens ?? wanted);
  const isRecent = overflow && Date.now() - overflow.at < DAY_MS;
  return {
    contextTokens,
    stated,
    safeTokens: isRecent ? Math.min(overflow.tokens, contextTokens) : undefined,
  };
}

/** The providers' own addresses are never asked, since the price data has their models. */
export function shouldAsk(choice: ModelChoice, learned: LearnedWindow | null): boolean {
  if (isVendorsOwn(choice)) return false;
  const { askedAt = 0, stated } = about(choice, learned) ?? {};
  // Always ask a self-hosted server again: it may just have been restarted with a larger window, as our error advises.
  if (stated?.server) return true;
  return Date.now() - askedAt > (isOnPrivateNetwork(choice) ? MINUTE_MS : DAY_MS);
}

/** Ollama's current and former default windows, for when it is behind a proxy that does not report the real one. */
const OLLAMA_DEFAULTS = [4096, 2048];
/** Our estimate of a prompt is seldom more than this much too high. */
const ESTIMATE_ERROR = 1.3;

export class PromptCut extends ApiError {
  readonly windowTokens: number;

  constructor(windowTokens: number, remedy: string) {
    const size = `${windowTokens.toLocaleString("en")} tokens`;
    super(
      "prompt_cut",
      `The model's server cut the prompt to fit its context window of ${size}, so the reply was not used. ${remedy}`,
    );
    this.windowTokens = windowTokens;
  }
}

/**
 * Detects silent truncation. Ollama cuts a prompt to its window or, in newer versions, to half of it plus two tokens.
 * Only those exact counts are taken as a sign.
 */
export function silentCut(
  choice: ModelChoice,
  { stated }: ContextWindow,
  sentTokens: number,
  { inputTokens, estimated }: Usage,
): PromptCut | undefined {
  if (estimated) return undefined;
  const fills = (tokens: number): boolean => inputTokens === tokens || inputTokens === tokens - 1;
  if (stated && fills(stated.tokens))
    return new PromptCut(stated.tokens, REMEDIES[stated.server ?? "ollama"]);
  if (sentTokens < inputTokens * ESTIMATE_ERROR) return undefined;

  const mayBeOllama = stated ? stated.server === "ollama" : vendorOf(choice) === "custom";
  const window = (stated ? [stated.tokens] : OLLAMA_DEFAULTS).find(
    (tokens) => fills(tokens) || fills(tokens / 2 + 2),
  );
  return mayBeOllama && window ? new PromptCut(window, REMEDIES.ollama) : undefined;
}

const STATED_IN_REFUSAL =
  /"n_ctx":\s*(\d+)|maximum (?:context|prompt|model) length (?:is|of) (\d+)|> (\d+) maximum|context (?:size|window|length) (?:of |is |\()(\d+)|input length should be \[\d+, ?(\d+)\]/i;

/** The window that a provider named when it refused a prompt as too long. */
export function windowInRefusal(failure: unknown): number | undefined {
  const body = failure instanceof ModelFailure ? failure.refusal?.body : undefined;
  const figure = STATED_IN_REFUSAL.exec(body ?? "")
    ?.slice(1)
    .find(Boolean);
  return figure ? Number(figure) : undefined;
}

/**
 * Whether an overflow error is about the window. A 413 is about bytes, and llama.cpp gives a 500 when other requests
 * have filled its cache.
 */
export const isAboutTokens = (failure: unknown): boolean =>
  failure instanceof ModelFailure && [400, 422].includes(failure.refusal?.status ?? 0);
