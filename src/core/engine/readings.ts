import { type Message, type ToolCall, textOf } from "../../shared/messages.ts";
import { clip } from "../../shared/text.ts";
import { newCallId } from "../models/reply.ts";
import type { View } from "./run.ts";
import { pastedUrls } from "./urls.ts";

const QUESTION_CHARS = 1000;
const QUERY_CHARS = 400;

const SEARCH = /^\s*(?:search|搜索)\s*[:：]\s*(\S.*)$/is;

const callTo = (name: string, args: ToolCall["args"]): ToolCall => ({
  type: "tool_call",
  id: newCallId(),
  name,
  args,
});

/** The reads that a message asks for by itself: its files, its pasted addresses and a leading "search:". */
export function readingsFor({ content }: Message): ToolCall[] {
  const text = textOf(content);
  const question = clip(text.trim(), QUESTION_CHARS) || undefined;
  const files = typeof content === "string" ? [] : content.filter((block) => block.type === "file");
  const query = SEARCH.exec(text)?.[1];
  return [
    ...files.map(({ file_id }) => callTo("read_file", { file_id, ...(question && { question }) })),
    ...pastedUrls(text).map((url) => callTo("read_url", { url })),
    ...(query ? [callTo("search_knowledge", { query: clip(query, QUERY_CHARS) })] : []),
  ];
}

/** Every agent of a run is shown the widget that the user has selected. */
export const focusReading = ({ focusWidgetId }: View): ToolCall[] =>
  focusWidgetId ? [callTo("read_yaml_path", { path: `nodes[?id='${focusWidgetId}']` })] : [];
