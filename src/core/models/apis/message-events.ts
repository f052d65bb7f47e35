// Anthropic's Messages API: the reply.
import type {
  RawMessageStreamEvent,
  Usage as Reported,
  StopReason,
} from "@anthropic-ai/sdk/resources/messages";
import { isNil, omitBy } from "es-toolkit";
import type { JsonObject } from "../../../shared/common.ts";
import { parseJsonObject } from "../../platform/json.ts";
import { asText, type OpenReply, type Piece } from "../api.ts";
import { tokenCount, type Usage, usageFrom } from "../usage.ts";

const FINISH_REASONS: Partial<Record<StopReason, string>> = {
  tool_use: "tool_calls",
  max_tokens: "length",
  model_context_window_exceeded: "length",
  refusal: "content_filter",
};

export const isThinking = ({ type }: { type?: unknown }): boolean =>
  type === "thinking" || type === "redacted_thinking";

/** Anthropic counts what was cached apart from the rest of the input. */
function readUsage(reported: Partial<Reported>): Usage | undefined {
  const fresh = tokenCount(reported.input_tokens);
  const cached = tokenCount(reported.cache_read_input_tokens) ?? 0;
  const cacheWrite = tokenCount(reported.cache_creation_input_tokens) ?? 0;
  return usageFrom({
    input: fresh === undefined ? undefined : fresh + cached + cacheWrite,
    output: reported.output_tokens,
    cached,
    cacheWrite,
    reasoning: reported.output_tokens_details?.thinking_tokens,
  });
}

/** A block as it has to be sent back, or nothing if it would be refused. */
function toParam({ type, text, thinking, signature, data, id, name, input, json }: JsonObject): JsonObject[] {
  if (type === "text") return asText(text).trim() ? [{ type, text }] : [];
  if (type === "thinking") return signature ? [{ type, thinking: asText(thinking), signature }] : [];
  if (type === "tool_use") return [{ type, id, name, input: parseJsonObject(asText(json)) ?? input ?? {} }];
  return type === "redacted_thinking" ? [{ type, data }] : [];
}

/**
 * `prefix` is a digest of the request. It is stored with the thinking blocks, which are valid only after an identical
 * prompt.
 */
export function messageReader(prefix: string): OpenReply["read"] {
  const blocks = new Map<number, JsonObject>();
  let reported: Partial<Reported> = {};

  function extend(index: number, field: string, more: unknown): string {
    const block = blocks.get(index);
    if (block) block[field] = asText(block[field]) + asText(more);
    return asText(more);
  }

  function read(event: RawMessageStreamEvent, echo: JsonObject): Piece {
    switch (event.type) {
      case "message_start": {
        reported = event.message.usage ?? {};
        // Input tokens are reported now, but output tokens only at the end, which an interrupted reply never reaches.
        const usage = readUsage({ ...reported, output_tokens: 0 });
        return { usage: usage && { ...usage, estimated: true } };
      }
      case "content_block_start": {
        const { index, content_block: block } = event;
        blocks.set(index, { ...block });
        if (block.type === "tool_use") return { calls: [{ index, id: block.id, name: block.name }] };
        if (block.type === "thinking") return { reasoning: asText(block.thinking) };
        return block.type === "text" ? { text: asText(block.text) } : {};
      }
      case "content_block_delta": {
        const { index, delta } = event;
        if (delta.type === "text_delta") return { text: extend(index, "text", delta.text) };
        if (delta.type === "thinking_delta") return { reasoning: extend(index, "thinking", delta.thinking) };
        if (delta.type === "signature_delta") extend(index, "signature", delta.signature);
        if (delta.type !== "input_json_delta") return {};
        return { calls: [{ index, args: extend(index, "json", delta.partial_json) }] };
      }
      case "content_block_stop": {
        // Some servers give a call's arguments whole, at its start.
        const { type, json, input } = blocks.get(event.index) ?? {};
        const isWhole = type === "tool_use" && !json && Object.keys(input ?? {}).length > 0;
        return isWhole ? { calls: [{ index: event.index, args: input as JsonObject }] } : {};
      }
      case "message_delta": {
        const content = [...blocks.values()].flatMap(toParam);
        if (content.some(isThinking)) Object.assign(echo, { content, prefix });
        reported = { ...reported, ...(omitBy(event.usage ?? {}, isNil) as Partial<Reported>) };
        const reason = event.delta.stop_reason;
        return {
          finishReason: reason ? (FINISH_REASONS[reason] ?? "stop") : undefined,
          usage: readUsage(reported),
        };
      }
      default:
        return { error: (event as { error?: unknown }).error };
    }
  }

  return (event, echo) => read(event as unknown as RawMessageStreamEvent, echo);
}
