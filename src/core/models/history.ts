// What every API needs done to a conversation before it is put in that API's form.
import type { JsonObject } from "../../shared/common.ts";
import {
  type AiMessage,
  type HumanMessage,
  type Message,
  modelTextOf,
  textOf,
} from "../../shared/messages.ts";
import { digest } from "../platform/secrets.ts";
import type { Prompt } from "./api.ts";
import { type ModelConfig, sourceOf } from "./config.ts";
import { contextBlocks } from "./turn-context.ts";

export type UserPart = { type: "text"; text: string } | { type: "image_url"; image_url: { url: string } };

interface UserTurn {
  role: "user";
  /** Text alone, unless it has an image. */
  content: string | UserPart[];
}

export interface AssistantTurn {
  role: "assistant";
  text: string;
  calls: { id: string; name: string; args: JsonObject; extra?: JsonObject }[];
  /** Only if this model wrote it, at this address and over this API. */
  echo?: JsonObject;
  /** Only if a model of this name wrote it. */
  reasoning?: string;
}

interface ToolTurn {
  role: "tool";
  id: string;
  text: string;
  isError: boolean;
}

export type Turn = UserTurn | AssistantTurn | ToolTurn;

/** Providers refuse a history in which a model once made up a name with other characters. */
const safeName = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";

const textPart = (text: string): UserPart => ({ type: "text", text });

function userTurn({ content }: HumanMessage, above: string[]): UserTurn {
  const own =
    typeof content === "string"
      ? [textPart(content)]
      : content.map((block) =>
          block.type === "file" ? textPart(`(Attached: the file with file_id ${block.file_id})`) : block,
        );
  const parts = [...above.map(textPart), ...own].filter((part) => part.type !== "text" || part.text.trim());
  return { role: "user", content: parts.some(({ type }) => type === "image_url") ? parts : textOf(parts) };
}

/** The prefetch calls and results that follow the user's message at `index`. */
function prefetchAfter(messages: Message[], index: number): Message[] {
  const request = messages[index + 1];
  if (request?.type !== "ai" || !request.response_metadata.unasked) return [];
  return messages.slice(index + 1, index + 2 + request.tool_calls.length);
}

/** Mistral rejects a user message directly after a tool result, which happens after a slash command or a cancel. */
const END_OF_TURN: AssistantTurn = { role: "assistant", text: "(The turn ended here.)", calls: [] };

/** Nine letters and digits are what the strictest provider takes. */
const portableId = (message: AiMessage, index: number): string =>
  digest(`${message.id}/${index}`).slice(0, 9);

/**
 * `validId` is the format of call id that this provider accepts. Other ids, such as another provider's, are replaced.
 */
export function historyOf(
  config: ModelConfig,
  { system, messages }: Prompt,
  validId: RegExp,
): { system: string; turns: Turn[] } {
  const contextOf = contextBlocks();
  const usedIds = new Set<string>();
  let openCalls: AssistantTurn["calls"] = [];

  function assistantTurn(message: AiMessage): AssistantTurn {
    const { provider_fields, reasoning_content } = message.additional_kwargs;
    const own = provider_fields?.source === sourceOf(config) ? provider_fields : undefined;
    const calls = message.tool_calls.map(({ id: given, name, args }, index) => {
      const id = validId.test(given) && !usedIds.has(given) ? given : portableId(message, index);
      usedIds.add(id);
      return { id, name: safeName(name), args, extra: own?.calls[given] };
    });
    openCalls = [...calls];
    const reasoning = message.response_metadata.model_name === config.model ? reasoning_content : undefined;
    const text = textOf(message.content);
    // Providers reject an empty turn, such as one that was stopped before its first word.
    if (calls.length === 0 && text.trim() === "") return END_OF_TURN;
    return { role: "assistant", text, calls, echo: own?.message, reasoning };
  }

  const turns: Turn[] = [];
  const folded = new Set<Message>();
  for (const [index, message] of messages.entries()) {
    if (message.type === "system" || folded.has(message)) continue;
    if (message.type === "ai") turns.push(assistantTurn(message));
    else if (message.type === "tool") {
      // Results follow their calls one for one, in order.
      const id = openCalls.shift()?.id ?? message.tool_call_id;
      turns.push({ role: "tool", id, text: modelTextOf(message), isError: message.status === "error" });
    } else {
      // Prefetch results go into the user's turn. As tool calls they would lack the signed reasoning that some
      // providers require.
      const prefetched = prefetchAfter(messages, index).flatMap((step) => {
        folded.add(step);
        return step.type === "tool"
          ? `(Tool result of ${step.name}, run for the message below: ${modelTextOf(step)})\n`
          : [];
      });
      if (turns.at(-1)?.role === "tool") turns.push(END_OF_TURN);
      turns.push(userTurn(message, [contextOf(message), ...prefetched.reverse()]));
    }
  }
  // A client can end a conversation on a system message. Some providers answer only a user or a tool.
  if ((turns.at(-1)?.role ?? "assistant") === "assistant") turns.push({ role: "user", content: "(Go on.)" });
  // Many chat templates, Qwen's among them, refuse a system message anywhere but first.
  const added = messages.filter(({ type }) => type === "system").map(({ content }) => textOf(content));
  return { system: [system, ...added].join("\n\n"), turns };
}

/** Whether the call ids in a provider's original reply are still exactly those of the turn. */
export const hasSameCalls = ({ calls }: AssistantTurn, ids: unknown[]): boolean =>
  calls.length === ids.length && calls.every(({ id }, index) => id === ids[index]);
