import { ApiError } from "../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../shared/limits.ts";
import type { Content, InputMessage, Message, ToolCall } from "../../shared/messages.ts";
import type { StateInput } from "../../shared/runs.ts";
import { hideInData, hideInText } from "../../shared/secrets/index.ts";
import { jsonBytes } from "../../shared/text.ts";
import { toToolCall } from "../models/stored.ts";
import { newId } from "../platform/ids.ts";

/** A message to add, or to put in place of the one with its id, or an id to remove. */
export type MessageEdit = Message | { type: "remove"; id: string };

const refuse = (index: number, problem: string): ApiError =>
  new ApiError("invalid_request", `messages[${index}]: ${problem}`);

function readCalls({ tool_calls }: InputMessage): ToolCall[] {
  return (tool_calls ?? []).map((call) =>
    "function" in call
      ? toToolCall(call.id, call.function.name, call.function.arguments)
      : { type: "tool_call", ...call },
  );
}

/** Metadata is never taken from a client, so nothing it sends can pass for the server's own record. */
function readMessage(input: InputMessage, index: number): MessageEdit {
  const { content } = input;
  const base = {
    id: input.id ?? newId(),
    content: content ?? "",
    additional_kwargs: {},
    response_metadata: {},
  };
  switch (input.role ?? input.type) {
    case "user":
    case "human": {
      const blocks =
        typeof content === "string" ? [{ type: "text" as const, text: content }] : (content ?? []);
      if (blocks.every((block) => block.type === "text" && block.text.trim() === "")) {
        throw refuse(index, "content is empty");
      }
      return { ...base, type: "human" };
    }
    case "system":
    case "developer":
      return { ...base, type: "system" };
    case "assistant":
    case "ai":
      return { ...base, type: "ai", tool_calls: readCalls(input) };
    case "tool": {
      if (!input.tool_call_id) throw refuse(index, "a tool message needs a tool_call_id");
      const status = input.status === "error" ? "error" : "success";
      return { ...base, type: "tool", tool_call_id: input.tool_call_id, name: input.name ?? "", status };
    }
    case "remove":
      if (!input.id) throw refuse(index, "a removal needs an id");
      return { type: "remove", id: input.id };
    default:
      throw refuse(index, 'a message needs a role, such as "user"');
  }
}

/** The messages as the client wrote them. They may be stored or sent on only `withoutSecrets`. */
export function editsAsWritten(...inputs: (StateInput | null | undefined)[]): MessageEdit[] {
  const edits = inputs.flatMap((input) => input?.messages ?? []).map(readMessage);
  if (jsonBytes(edits) > LIMITS.messageBytes) {
    throw new ApiError("too_large", `The messages pass the limit of ${formatBytes(LIMITS.messageBytes)}.`);
  }
  return edits;
}

const hideInContent = (content: Content): Content =>
  typeof content === "string"
    ? hideInText(content)
    : content.map((block) => (block.type === "text" ? { ...block, text: hideInText(block.text) } : block));

export function withoutSecrets(edit: MessageEdit): MessageEdit {
  if (edit.type === "remove") return edit;
  const content = hideInContent(edit.content);
  if (edit.type === "ai") return { ...edit, content, tool_calls: hideInData(edit.tool_calls) };
  if (edit.type !== "human") return { ...edit, content };
  return { ...edit, content, response_metadata: hideInData(edit.response_metadata) };
}

export const readEdits: typeof editsAsWritten = (...inputs) => editsAsWritten(...inputs).map(withoutSecrets);
