// OpenAI's Responses API: the reply.
import type {
  Response as FinalResponse,
  ResponseFunctionToolCall,
  ResponseOutputItem,
  ResponseStreamEvent,
} from "openai/resources/responses/responses";
import type { JsonObject } from "../../../shared/common.ts";
import { asText, type CallPiece, type OpenReply, type Piece } from "../api.ts";
import { usageFrom } from "../usage.ts";

/** A reasoning item with only an id cannot be sent back, because the provider has not stored it (`store: false`). */
const canGoBack = (item: ResponseOutputItem): boolean =>
  item.type !== "reasoning" || Boolean(item.encrypted_content || item.content?.length);

/** Whether an item cannot be rebuilt from a message's text and tool calls. */
const isIrreplaceable = (item: ResponseOutputItem): boolean =>
  item.type === "reasoning" || (item.type === "message" && Boolean(item.phase));

function endOf({ status, incomplete_details, usage, error }: FinalResponse, hasCalls: boolean): Piece {
  const cutReason = incomplete_details?.reason === "content_filter" ? "content_filter" : "length";
  return {
    finishReason: status === "incomplete" ? cutReason : hasCalls ? "tool_calls" : "stop",
    error: error ?? (status === "failed" ? "The response failed." : undefined),
    usage: usageFrom({
      input: usage?.input_tokens,
      output: usage?.output_tokens,
      cached: usage?.input_tokens_details?.cached_tokens,
      cacheWrite: usage?.input_tokens_details?.cache_write_tokens,
      reasoning: usage?.output_tokens_details?.reasoning_tokens,
    }),
  };
}

export function responseReader(): OpenReply["read"] {
  const output: ResponseOutputItem[] = [];
  const calls: { item: ResponseFunctionToolCall; position: number | undefined; hasArgs: boolean }[] = [];
  let hasText = false;

  function startCall(item: ResponseFunctionToolCall, position: number | undefined): CallPiece {
    return { index: calls.push({ item, position, hasArgs: false }) - 1, id: item.call_id, name: item.name };
  }

  /** llama.cpp sends no `output_index`, and uses a call's `call_id` as its item id. */
  function addArgs(itemId: string, position: number | undefined, args: string): Piece {
    const call = calls.findLast((each) =>
      position === undefined
        ? [each.item.id, each.item.call_id].includes(itemId)
        : each.position === position,
    );
    if (!call) return {};
    call.hasArgs ||= args !== "";
    return { calls: [{ index: calls.indexOf(call), args }] };
  }

  /** Some servers send a call, or its arguments, only here. */
  function finishCall(item: ResponseFunctionToolCall, position: number | undefined): Piece {
    const call = calls.findLast((each) => each.item.call_id === item.call_id);
    if (call?.hasArgs) return {};
    const piece = call ? { index: calls.indexOf(call) } : startCall(item, position);
    return { calls: [{ ...piece, args: item.arguments }] };
  }

  function read(event: ResponseStreamEvent, echo: JsonObject): Piece {
    switch (event.type) {
      case "response.output_text.delta":
      case "response.refusal.delta":
        hasText = true;
        return { text: asText(event.delta) };
      case "response.reasoning_text.delta":
      case "response.reasoning_summary_text.delta":
        return { reasoning: asText(event.delta) };
      case "response.output_item.added":
        if (event.item.type === "function_call")
          return { calls: [startCall(event.item, event.output_index)] };
        return event.item.type === "message" && hasText ? { text: "\n\n" } : {};
      case "response.function_call_arguments.delta":
        return addArgs(event.item_id, event.output_index, asText(event.delta));
      case "response.output_item.done":
        if (canGoBack(event.item)) output.push(event.item);
        if (output.some(isIrreplaceable)) echo.output = output;
        return event.item.type === "function_call" ? finishCall(event.item, event.output_index) : {};
      case "response.completed":
        return endOf(event.response, calls.length > 0);
      case "response.incomplete":
        return endOf({ ...event.response, status: "incomplete" }, calls.length > 0);
      case "response.failed":
        return endOf({ ...event.response, status: "failed" }, false);
      default:
        return {
          error: (event as { error?: unknown }).error ?? (event.type === "error" ? event : undefined),
        };
    }
  }

  return (event, echo) => read(event as unknown as ResponseStreamEvent, echo);
}
