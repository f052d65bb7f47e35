import { z } from "zod";
import { Id, JsonObject } from "./common.ts";
import { Issue } from "./errors.ts";
import { ShownNote } from "./notes.ts";

const TextBlock = z.object({ type: z.literal("text"), text: z.string() });
const ImageBlock = z.object({ type: z.literal("image_url"), image_url: z.object({ url: z.string() }) });
const FileBlock = z.object({
  type: z.literal("file"),
  file_id: Id,
  name: z.string().max(200).optional().describe("For showing"),
});
const ContentBlock = z.discriminatedUnion("type", [TextBlock, ImageBlock, FileBlock]);

export const Content = z.union([z.string(), z.array(ContentBlock)], {
  error: 'Expected a string, or a list of "text", "image_url" and "file" blocks',
});
export type Content = z.infer<typeof Content>;

export const ToolCall = z
  .object({
    type: z.literal("tool_call"),
    id: z.string(),
    name: z.string(),
    args: JsonObject,
    invalid_args: z.string().optional().describe("What was sent, when it was not a JSON object"),
  })
  .meta({ id: "ToolCall" });
export type ToolCall = z.infer<typeof ToolCall>;

/** A call that has no id yet. */
export const ToolRequest = z.object({ name: z.string(), args: JsonObject });
export type ToolRequest = z.infer<typeof ToolRequest>;

const common = {
  id: z.string(),
  content: Content,
  additional_kwargs: JsonObject,
  response_metadata: JsonObject,
};

export const TurnContext = z
  .object({
    time: z.string().describe("When the message was sent, with the zone's offset"),
    timezone: z.string(),
    user: z.object({ name: z.string().nullable(), role: z.string() }),
    services: z.array(z.string()).optional(),
    more_services: z.number().optional().describe("How many are not named"),
    tables: z.array(z.string()).optional(),
    more_tables: z.number().optional(),
    notes: z.array(ShownNote).optional().describe("The team's notes that bear on the message"),
    named_services: z.array(z.string()).optional().describe("Those that the message names"),
    skills: z
      .array(z.object({ name: z.string(), instructions: z.string() }))
      .optional()
      .describe("The built-in skills for the known systems among them"),
    outlines: z
      .array(z.object({ service: z.string(), operations: z.array(z.string()) }))
      .optional()
      .describe("The small APIs that the message names"),
  })
  .describe("What the model is told along with the message")
  .meta({ id: "TurnContext" });
export type TurnContext = z.infer<typeof TurnContext>;

const HumanMessage = z.object({
  ...common,
  type: z.literal("human"),
  response_metadata: z.object({
    context: TurnContext.optional(),
    call: ToolRequest.optional().describe(
      "The tool call that the server wrote this message for, such as an undo",
    ),
  }),
});
const SystemMessage = z.object({ ...common, type: z.literal("system") });

const AiMessage = z.object({
  ...common,
  type: z.literal("ai"),
  tool_calls: z.array(ToolCall),
  additional_kwargs: z.object({
    reasoning_content: z.string().optional(),
    provider_fields: z
      .object({ source: z.string(), message: JsonObject, calls: z.record(z.string(), JsonObject) })
      .optional()
      .describe("Fields that the provider expects to get back on later turns"),
  }),
  response_metadata: z.object({
    agent_id: z.string().optional(),
    run_id: z.string().optional(),
    model_name: z.string().optional(),
    finish_reason: z
      .string()
      .optional()
      .describe("`length` or `content_filter` when the answer was cut, and `cancelled` when it was stopped"),
    out_of_credits: z.boolean().optional().describe("The length was all that the credits left could pay for"),
    direct: z
      .boolean()
      .optional()
      .describe("The call came from a person, as by a slash command, and not from a model"),
    unasked: z
      .boolean()
      .optional()
      .describe("The calls read what the message held, before a model was asked"),
  }),
  usage_metadata: z
    .object({ input_tokens: z.number(), output_tokens: z.number(), total_tokens: z.number() })
    .optional(),
});

export const CallFailure = z
  .object({ error: z.string(), reason: z.string().optional(), issues: z.array(Issue).optional() })
  .describe("Why the call failed, with the fields of an error reply. Models are not given it");
export type CallFailure = z.infer<typeof CallFailure>;

const ToolMessage = z.object({
  ...common,
  type: z.literal("tool"),
  tool_call_id: z.string(),
  name: z.string(),
  status: z.enum(["success", "error"]),
  response_metadata: z.object({
    failure: CallFailure.optional(),
    feedback: z.string().optional().describe("What the person who rejected the call said"),
    model_text: z
      .string()
      .optional()
      .describe("The compact form that the model is sent in place of `content`"),
  }),
});

export const Message = z
  .discriminatedUnion("type", [HumanMessage, SystemMessage, AiMessage, ToolMessage])
  .meta({ id: "Message" });
export type Message = z.infer<typeof Message>;
export type HumanMessage = z.infer<typeof HumanMessage>;
export type AiMessage = z.infer<typeof AiMessage>;
export type ToolMessage = z.infer<typeof ToolMessage>;

/** What every tool returns. A tool message holds it as JSON text. */
export type ToolResult = JsonObject &
  ({ status: "success" } | { status: "error" | "blocked" | "hard_block"; reason: string });

export function textOf(content: Content): string {
  if (typeof content === "string") return content;
  return content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

/** A message's text as the model is sent it. */
export const modelTextOf = (message: Message): string =>
  (message.type === "tool" && message.response_metadata.model_text) || textOf(message.content);

const Speaker = z.enum(["user", "human", "assistant", "ai", "system", "developer", "tool", "remove"]);
const Reference = z.string().min(1).max(200);

/** A message as clients send it, in LangChain's spelling or OpenAI's. */
export const InputMessage = z
  .object({
    role: Speaker.nullish(),
    type: Speaker.or(z.literal("message")).nullish(),
    id: Reference.nullish(),
    content: Content.nullish(),
    name: z.string().max(200).nullish(),
    tool_call_id: Reference.nullish(),
    status: z.string().nullish(),
    tool_calls: z
      .array(
        z.union([
          z.object({ id: Reference, name: Reference, args: JsonObject }),
          z.object({ id: Reference, function: z.object({ name: Reference, arguments: z.string() }) }),
        ]),
      )
      .nullish(),
  })
  .meta({ id: "InputMessage" });
export type InputMessage = z.infer<typeof InputMessage>;
