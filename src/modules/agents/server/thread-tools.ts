import { z } from "zod";
import { pageOfText } from "../../../core/engine/text-pages.ts";
import { defineTool, type Tool } from "../../../core/engine/tool.ts";
import { UNTRUSTED } from "../../../core/engine/untrusted.ts";
import { Id } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { type Message, textOf } from "../../../shared/messages.ts";
import { clip } from "../../../shared/text.ts";

const MATCHES = 20;
const CALL_CHARS = 4000;
const RESULT_CHARS = 400;

const Query = z.string().max(LIMITS.searchChars).optional();

const findThreads = defineTool({
  name: "find_threads",
  description: "Search the user's other chats, and those shared with the team. The newest come first.",
  schema: z.object({
    query: Query.describe("Words that were all used in the chat. Leave out to list chats"),
    title: Query.describe("Used if there is no query"),
  }),
  effect: "read",
  async run({ query, title }, context) {
    const { threads, sharedOnly } = await context.threads.search(query || title || "", MATCHES + 1);
    return {
      ...UNTRUSTED,
      searched: sharedOnly
        ? "only shared chats, since others can read this run"
        : "the user's own chats, and shared ones",
      threads: threads.slice(0, MATCHES),
      ...(threads.length > MATCHES && { more: "Older chats match too. Add a word to narrow the search." }),
    };
  },
});

/** What was said is kept whole, since a search may have found any part of it. Calls and results are shortened. */
function inBrief(message: Message): string {
  const text = textOf(message.content);
  if (message.type === "tool") return `result of ${message.name}: ${clip(text, RESULT_CHARS)}`;
  const calls = message.type === "ai" ? message.tool_calls : [];
  return [
    ...(text ? [`${message.type === "ai" ? "agent" : "user"}: ${text}`] : []),
    ...calls.map(({ name, args }) => `call ${name} ${clip(JSON.stringify(args), CALL_CHARS)}`),
  ].join("\n");
}

const readThread = defineTool({
  name: "read_thread",
  description: "Read a conversation: what was said, each tool call, and the start of its result.",
  schema: z.object({
    thread_id: z.string().optional().describe("Leave out for the user's present conversation"),
    offset: z.number().int().min(0).default(0),
  }),
  effect: "read",
  async run({ thread_id, offset }, { threads, threadId }) {
    const id = Id.safeParse(thread_id).data;
    if (thread_id && !id)
      throw new ApiError("invalid_request", "That is no thread_id. find_threads gives them.");
    const page = pageOfText((await threads.messages(id)).map(inBrief).join("\n"), offset);
    return id && id !== threadId ? { ...UNTRUSTED, ...page } : page;
  },
});

export const threadTools: Tool[] = [findThreads, readThread];
