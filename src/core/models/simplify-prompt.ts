// A provider can reject parts of a prompt for reasons that we cannot check in advance, and would do so on every later
// turn. This simplifies those parts for a retry.
import type { Message } from "../../shared/messages.ts";
import { clip } from "../../shared/text.ts";
import type { Prompt, ToolDeclaration } from "./api.ts";
import { ModelFailure } from "./failures.ts";

const SCHEMA_CHARS = 2000;

const isSigned = (message: Message): boolean =>
  message.type === "ai" && message.additional_kwargs.provider_fields !== undefined;

const unsigned = (message: Message): Message =>
  message.type === "ai"
    ? { ...message, additional_kwargs: { ...message.additional_kwargs, provider_fields: undefined } }
    : message;

const inWords = ({ name, description, parameters }: ToolDeclaration): ToolDeclaration => ({
  name,
  description: `${description}\nIts arguments: ${clip(JSON.stringify(parameters), SCHEMA_CHARS)}`,
  parameters: { type: "object", properties: {}, additionalProperties: true },
});

/** What to change in a prompt that was refused, if something in it may be to blame. */
export function simplifyPrompt(
  { messages, tools, withoutThinking }: Prompt,
  failure: unknown,
): Partial<Prompt> | undefined {
  const refusal =
    failure instanceof ModelFailure && failure.code === "model_error" ? failure.refusal : undefined;
  if (!refusal?.status || ![400, 422, 500].includes(refusal.status)) return undefined;
  // Signed reasoning is valid for one account only, and the team may have changed its key.
  if (
    /signature|encrypted|thinking. block|reasoning. (item|was provided)/i.test(refusal.body) &&
    messages.some(isSigned)
  )
    return { messages: messages.map(unsigned) };
  if (/thinking/i.test(refusal.body) && !withoutThinking) return { withoutThinking: true };
  if (
    /schema|grammar|parameters|tools?\b|function/i.test(refusal.body) &&
    tools.some(({ isForeign }) => isForeign)
  )
    return { tools: tools.map((tool) => (tool.isForeign ? inWords(tool) : tool)) };
  return undefined;
}
