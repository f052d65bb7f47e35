import { type Message, type ToolCall, textOf } from "../../shared/messages.ts";
import { splitCommand } from "../../shared/slash-commands.ts";
import { newCallId } from "../models/reply.ts";
import { toToolCall } from "../models/stored.ts";
import type { Toolkit } from "./toolkit.ts";

/** The tool call that a message makes with no model: the one that it carries, or else its slash command's. */
export function directCall({ slashCommands }: Toolkit, message: Message): ToolCall | undefined {
  if (message.type !== "human") return undefined;
  const { call } = message.response_metadata;
  if (call) return { type: "tool_call", id: newCallId(), ...call };
  const typed = splitCommand(slashCommands, textOf(message.content));
  if (!typed) return undefined;
  const { tool, args } = typed.command.toCall(typed.rest);
  return toToolCall(newCallId(), tool, typeof args === "string" ? args : JSON.stringify(args));
}
