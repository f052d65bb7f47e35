import { type SlashCommandName, splitCommand } from "../api/commands.ts";
import { type Message, type ToolCall, textOf } from "../api/messages.ts";
import { newCallId } from "../models/reply.ts";
import { toToolCall } from "../models/wire.ts";

const CALLS: Record<SlashCommandName, (rest: string) => [tool: string, argsText: string]> = {
  sql: (sql) => ["execute_sql", JSON.stringify({ sql })],
  tool: (rest) => {
    const name = /^[^\s{]{0,100}/.exec(rest)?.[0] ?? "";
    return [name, rest.slice(name.length)];
  },
};

/** The tool call that a message stands for, if it is a slash command. */
export function commandCall(message: Message): ToolCall | undefined {
  const command = message.type === "human" ? splitCommand(textOf(message.content)) : undefined;
  return command && toToolCall(newCallId(), ...CALLS[command.name](command.rest));
}
