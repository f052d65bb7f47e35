// What "OpenAI-compatible" servers really send, which is looser than the `openai` package's types.
import type { JsonObject } from "../../../shared/common.ts";
import { asText, type Piece } from "../api.ts";
import { type ModelConfig, vendorOf } from "../config.ts";
import { tokenCount, type Usage, usageFrom } from "../usage.ts";

interface ContentPart {
  text?: string;
  thinking?: string | ContentPart[];
}

interface MessageDelta {
  content?: string | ContentPart[] | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: JsonObject[] | null;
  extra_content?: JsonObject | null;
  tool_calls?:
    | {
        index?: number | null;
        id?: string | null;
        function?: { name?: string | null; arguments?: string | JsonObject | null } | null;
        extra_content?: JsonObject | null;
      }[]
    | null;
}

interface ReportedUsage {
  prompt_tokens?: number | null;
  completion_tokens?: number | null;
  total_tokens?: number | null;
  prompt_cache_hit_tokens?: number | null;
  prompt_tokens_details?: { cached_tokens?: number | null; cache_write_tokens?: number | null } | null;
  completion_tokens_details?: { reasoning_tokens?: number | null } | null;
  cost?: number | null;
  is_byok?: boolean;
  cost_details?: { upstream_inference_cost?: number | null } | null;
}

/** A piece of a streamed reply, or a whole reply from a server that ignored `stream`. */
interface Chunk {
  choices?:
    | {
        delta?: MessageDelta | null;
        message?: MessageDelta;
        finish_reason?: string | null;
        error?: unknown;
      }[]
    | null;
  usage?: ReportedUsage | null;
  x_groq?: { usage?: ReportedUsage };
  error?: unknown;
}

/** With a provider's key saved at OpenRouter, `cost` is only OpenRouter's fee. */
function costAtOpenRouter({ cost, is_byok, cost_details }: ReportedUsage): number | undefined {
  const usd =
    typeof cost === "number" ? cost + Number((is_byok && cost_details?.upstream_inference_cost) || 0) : -1;
  return usd >= 0 && usd < MAX_COST_USD ? usd : undefined;
}

const MAX_COST_USD = 10_000;

function readUsage(config: ModelConfig, reported: ReportedUsage | null | undefined): Usage | undefined {
  const [input, completion] = [tokenCount(reported?.prompt_tokens), tokenCount(reported?.completion_tokens)];
  if (!reported || input === undefined || completion === undefined) return undefined;
  // xAI and Gemini leave reasoning out of the completion count, and only the total shows it.
  const uncounted = Math.max((tokenCount(reported.total_tokens) ?? 0) - input - completion, 0);
  const usage = usageFrom({
    input,
    output: completion + uncounted,
    cached: reported.prompt_tokens_details?.cached_tokens ?? reported.prompt_cache_hit_tokens,
    cacheWrite: reported.prompt_tokens_details?.cache_write_tokens,
    reasoning: reported.completion_tokens_details?.reasoning_tokens ?? uncounted,
  });
  const reportedUsd = vendorOf(config) === "openrouter" ? costAtOpenRouter(reported) : undefined;
  return usage && { ...usage, reportedUsd };
}

const textOfParts = (parts: ContentPart[]): string => parts.map((part) => asText(part.text)).join("");

const thinkingOfParts = (parts: ContentPart[]): string =>
  parts.map(({ thinking }) => (Array.isArray(thinking) ? textOfParts(thinking) : asText(thinking))).join("");

/** OpenRouter streams each signed block in pieces, and checks the signature against the whole. */
function addReasoningDetail(details: JsonObject[], piece: JsonObject): void {
  const last = details.at(-1);
  const field = ["text", "summary"].find((name) => piece.type === `reasoning.${name}`);
  if (!field || !last || last.type !== piece.type || last.index !== piece.index) {
    details.push({ ...piece });
    return;
  }
  const joined = `${last[field] ?? ""}${piece[field] ?? ""}`;
  const filled = Object.entries(piece).filter(([, value]) => value != null && value !== "");
  Object.assign(last, Object.fromEntries(filled), { [field]: joined });
}

function keepEcho(echo: JsonObject, message: MessageDelta): void {
  for (const field of ["reasoning_content", "reasoning"] as const) {
    if (typeof message[field] === "string") echo[field] = asText(echo[field]) + message[field];
  }
  if (message.extra_content) echo.extra_content = message.extra_content;
  for (const piece of message.reasoning_details ?? []) {
    echo.reasoning_details ??= [];
    addReasoningDetail(echo.reasoning_details as JsonObject[], piece);
  }
}

export function readChunk(config: ModelConfig, chunk: Chunk, echo: JsonObject): Piece {
  const choice = chunk.choices?.[0];
  const message = choice?.delta ?? choice?.message ?? {};
  const parts = Array.isArray(message.content) ? message.content : [{ text: message.content ?? "" }];
  keepEcho(echo, message);
  return {
    text: textOfParts(parts) + asText(message.refusal),
    reasoning: asText(message.reasoning_content) || asText(message.reasoning) || thinkingOfParts(parts),
    calls: message.tool_calls?.map(({ index, id, function: called, extra_content }) => ({
      index,
      id,
      name: called?.name,
      args: called?.arguments,
      extra: extra_content && { extra_content },
    })),
    finishReason: asText(choice?.finish_reason),
    usage: readUsage(config, chunk.usage ?? chunk.x_groq?.usage),
    error: chunk.error ?? choice?.error,
  };
}
