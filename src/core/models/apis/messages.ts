// Anthropic's Messages API: the request.
import type {
  ContentBlockParam,
  ImageBlockParam,
  MessageCreateParamsStreaming,
  MessageParam,
  ThinkingConfigParam,
} from "@anthropic-ai/sdk/resources/messages";
import { digest } from "../../platform/secrets.ts";
import type { ModelApi, Prompt } from "../api.ts";
import { anthropicClient } from "../client.ts";
import type { ModelConfig } from "../config.ts";
import { type AssistantTurn, hasSameCalls, historyOf, type Turn, type UserPart } from "../history.ts";
import { isThinking, messageReader } from "./message-events.ts";

const CALL_ID = /^[\w-]{1,64}$/;
const CACHE = { cache_control: { type: "ephemeral" } } as const;

/** Claude supports thinking with a token budget from version 3.7, and adaptive thinking from 4.6. */
const THINKS_FROM = 3.7;
const ADAPTS_FROM = 4.6;
const SMALLEST_BUDGET = 1024;
/** The output limit of some models older than 3.7. */
const OLD_MAX_OUTPUT = 4096;

/** A name with no version, such as a gateway's alias, is taken for a recent model's. */
function versionOf({ model }: ModelConfig): number {
  const [, major, minor = 0] =
    /(?:claude|opus|sonnet|haiku)\D{0,9}(\d)(?!\d)(?:[-.](\d)(?!\d))?/i.exec(model) ?? [];
  return major ? Number(`${major}.${minor}`) : ADAPTS_FROM;
}

interface RoleBlocks {
  role: "user" | "assistant";
  content: ContentBlockParam[];
}

const textBlocks = (text: string): ContentBlockParam[] => (text.trim() ? [{ type: "text", text }] : []);

function toBlock(part: UserPart): ContentBlockParam {
  if (part.type === "text") return part;
  const { url } = part.image_url;
  const [head, media_type] = /^data:([^;,]+)[^,]*,/.exec(url) ?? [];
  const source = head ? { type: "base64", media_type, data: url.slice(head.length) } : { type: "url", url };
  return { type: "image", source } as ImageBlockParam;
}

/** The reply's original blocks, including thinking, if they still match its tool calls. */
function signedBlocks(turn: AssistantTurn): ContentBlockParam[] | undefined {
  const blocks = turn.echo?.content as ContentBlockParam[] | undefined;
  const ids = blocks?.flatMap((block) => (block.type === "tool_use" ? [block.id] : []));
  return ids && hasSameCalls(turn, ids) ? blocks : undefined;
}

function blocksOf(turn: Turn): ContentBlockParam[] {
  if (turn.role === "user")
    return typeof turn.content === "string" ? textBlocks(turn.content) : turn.content.map(toBlock);
  if (turn.role === "tool")
    return [{ type: "tool_result", tool_use_id: turn.id, content: turn.text, is_error: turn.isError }];
  const calls = turn.calls.map(({ id, name, args }) => ({
    type: "tool_use" as const,
    id,
    name,
    input: args,
  }));
  return [...textBlocks(turn.text), ...calls];
}

function thinkingFor(version: number, turns: Turn[], maxTokens: number): ThinkingConfigParam | undefined {
  if (version < THINKS_FROM) return undefined;
  if (version >= ADAPTS_FROM) return { type: "adaptive", display: "summarized" };
  // Budgeted thinking cannot start in mid-turn, so a turn that began without it, as on another model, ends without it.
  const opening = turns[turns.findLastIndex(({ role }) => role === "user") + 1];
  const canThink = opening?.role !== "assistant" || signedBlocks(opening)?.some(isThinking);
  const budget_tokens = Math.floor(maxTokens / 2);
  return canThink && budget_tokens >= SMALLEST_BUDGET ? { type: "enabled", budget_tokens } : undefined;
}

/**
 * Anthropic looks for a cache hit only within 20 blocks of a breakpoint, so the previous request's end is marked too.
 */
function withCacheMarks(said: RoleBlocks[]): MessageParam[] {
  const marked = said.filter(({ role }) => role === "user").slice(-2);
  return said.map((message) =>
    marked.includes(message)
      ? {
          ...message,
          content: message.content.with(-1, { ...message.content.at(-1), ...CACHE } as ContentBlockParam),
        }
      : message,
  );
}

/** `prefix` is a digest of all that the request shows the model. */
function requestFor(
  config: ModelConfig,
  prompt: Prompt,
): { params: MessageCreateParamsStreaming; prefix: string } {
  const { system, turns } = historyOf(config, prompt, CALL_ID);
  const tools = prompt.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    input_schema: { ...parameters, type: "object" as const },
  }));
  const version = versionOf(config);
  const wanted = prompt.maxOutputTokens ?? config.maxOutputTokens;
  const max_tokens = version < THINKS_FROM ? Math.min(wanted, OLD_MAX_OUTPUT) : wanted;
  const thinking = prompt.withoutThinking ? undefined : thinkingFor(version, turns, max_tokens);

  const said: RoleBlocks[] = [];
  let prefix = digest(JSON.stringify([system, tools]));
  for (const turn of turns) {
    // Newer models reject a thinking block if anything before it has changed, as when a skill adds tools or old turns
    // are dropped. The block is then left out.
    const isValid =
      turn.role === "assistant" &&
      (thinking?.type === "enabled" || (thinking && turn.echo?.prefix === prefix));
    const content = (isValid && signedBlocks(turn)) || blocksOf(turn);
    prefix = digest(prefix + JSON.stringify(content));
    const role = turn.role === "assistant" ? "assistant" : "user";
    const last = said.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) said.push({ role, content: [...content] });
  }
  const params = {
    model: config.model,
    max_tokens,
    system: [{ type: "text" as const, text: system, ...CACHE }],
    messages: withCacheMarks(said),
    ...(tools.length > 0 && { tools }),
    ...(thinking && { thinking }),
    stream: true as const,
  };
  return { params, prefix };
}

export const messagesApi: ModelApi = async (config, send, prompt, signal) => {
  const { params, prefix } = requestFor(config, prompt);
  const client = await anthropicClient(config, send, signal);
  const response = await client.messages.create(params, { signal }).asResponse();
  return { response, read: messageReader(prefix) };
};
