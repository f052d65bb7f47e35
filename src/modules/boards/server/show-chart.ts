// A chart in the conversation itself, with no board.
import { z } from "zod";
import { type Conversation, defineTool } from "../../../core/engine/tool.ts";
import { parseJsonObject } from "../../../core/platform/json.ts";
import { JsonObject } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { type ToolCall, textOf } from "../../../shared/messages.ts";
import { LiveSource } from "../contract/boards.ts";
import type { ChatChart } from "../contract/chat-chart.ts";
import { whyNotDrawn } from "../shared/drawable.ts";
import { asLiteral } from "./data.ts";
import { configProblems, requireKind, withColumnsChosen } from "./kinds.ts";
import { previewOf } from "./preview.ts";

/** The call whose result has this handle. */
function callThatMade(conversation: Conversation, resultId: string): ToolCall | undefined {
  let callId: string | undefined;
  for (const message of conversation.messages()) {
    if (message.type === "ai" && callId) return message.tool_calls.find(({ id }) => id === callId);
    if (message.type !== "tool" || !["execute_sql", "api_request"].includes(message.name)) continue;
    const result = parseJsonObject(textOf(message.content));
    if (result?.result_id !== resultId) continue;
    // The stored arguments are not those that were run.
    if (result.args_edited_by_user) return undefined;
    callId = message.tool_call_id;
  }
  return undefined;
}

/** A widget has no inputs and sends no body, so a call with either cannot be made again. */
function liveSourceOf({ name, args }: ToolCall): ChatChart["live"] {
  const { sql, inputs, service, method, path, params, body } = args;
  const isEmpty = (value: unknown): boolean => Object.keys(value ?? {}).length === 0;
  const source =
    name === "execute_sql"
      ? isEmpty(inputs) && { sql, service: service || undefined }
      : isEmpty(body) &&
        /^GET$/i.test(String(method ?? "GET")) && { service, path: path ?? "/", params: params ?? undefined };
  const live = LiveSource.safeParse(source).data;
  return live && asLiteral(live);
}

export const showChart = defineTool({
  name: "show_chart",
  description:
    "Draw a result in the chat, when the answer is a trend or a comparison. Give its figures in words too. For a board, ask viz.",
  schema: z.object({
    result_id: z.string().max(100),
    type: z.enum(["line-chart", "bar-chart", "area-chart", "pie-chart"]),
    title: z.string().max(200),
    config: JsonObject.optional().describe("x, y, series, unit. Chosen if left out"),
  }),
  effect: "read",
  access: "viewer",
  needsUser: true,
  async run({ result_id, type, title, config: given = {} }, context) {
    const data = { result_id };
    const rows = await previewOf(context, { data, filters: {} });
    if (rows.rows.length === 0) throw new ApiError("invalid_request", "The result has no rows to draw.");
    const kind = await requireKind(context, type, false);
    const config = withColumnsChosen(kind, given, rows);
    const [wrong] = configProblems(kind, config);
    const why = wrong ? `config.${wrong.path}: ${wrong.message}` : whyNotDrawn(type, config, rows)?.message;
    if (why) throw new ApiError("invalid_request", `Nothing was drawn. ${why}`);
    const call = callThatMade(context.conversation, result_id);
    const chart: ChatChart = { widget: { type, title, data, config }, live: call && liveSourceOf(call) };
    return { ...chart, for_model: { config } };
  },
});
