// OpenAI's Responses API: the request. Nothing is stored there, so reasoning travels with the conversation, encrypted.
import type { ResponseInputItem } from "openai/resources/responses/responses";
import type { ModelApi } from "../api.ts";
import { openAiClient } from "../client.ts";
import { type AssistantTurn, hasSameCalls, historyOf, type Turn } from "../history.ts";
import { responseReader } from "./response-events.ts";

const CALL_ID = /^[\w-]{1,64}$/;

/** These do not reason, and refuse to be asked for encrypted reasoning. */
const WITHOUT_REASONING = /^(ft:)?(gpt-[34]|chatgpt)|-chat\b/i;

function assistantItems(turn: AssistantTurn): ResponseInputItem[] {
  // A reasoning item is valid only with the exact items that followed it, so they are sent back unchanged.
  const output = turn.echo?.output as ResponseInputItem[] | undefined;
  const ids = output?.flatMap((item) => (item.type === "function_call" ? [item.call_id] : []));
  if (output && ids && hasSameCalls(turn, ids)) return output;
  return [
    ...(turn.text ? [{ type: "message" as const, role: "assistant" as const, content: turn.text }] : []),
    ...turn.calls.map(({ id, name, args }) => ({
      type: "function_call" as const,
      call_id: id,
      name,
      arguments: JSON.stringify(args),
    })),
  ];
}

function toItems(turn: Turn): ResponseInputItem[] {
  if (turn.role === "assistant") return assistantItems(turn);
  if (turn.role === "tool") return [{ type: "function_call_output", call_id: turn.id, output: turn.text }];
  if (typeof turn.content === "string") return [{ role: "user", content: turn.content }];
  const content = turn.content.map((part) =>
    part.type === "text"
      ? { type: "input_text" as const, text: part.text }
      : { type: "input_image" as const, image_url: part.image_url.url, detail: "auto" as const },
  );
  return [{ role: "user", content }];
}

export const responsesApi: ModelApi = async (config, send, prompt, signal) => {
  const { system, turns } = historyOf(config, prompt, CALL_ID);
  // Left to its default, `strict` makes every optional argument a required one.
  const tools = prompt.tools.map(({ name, description, parameters }) => ({
    type: "function" as const,
    name,
    description,
    parameters,
    strict: false,
  }));
  const params = {
    model: config.model,
    instructions: system,
    input: turns.flatMap(toItems),
    ...(tools.length > 0 && { tools }),
    ...(prompt.maxOutputTokens && { max_output_tokens: prompt.maxOutputTokens }),
    ...(!WITHOUT_REASONING.test(config.model) && { include: ["reasoning.encrypted_content" as const] }),
    store: false,
    stream: true as const,
  };
  const response = await openAiClient(config, send, signal).responses.create(params, { signal }).asResponse();
  return { response, read: responseReader() };
};
