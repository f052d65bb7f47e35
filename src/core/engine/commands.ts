import { type SlashCommandName, splitCommand } from "../../shared/commands.ts";
import { type Message, type ToolCall, textOf } from "../../shared/messages.ts";
import { newCallId } from "../models/reply.ts";
import { toToolCall } from "../models/stored.ts";

/** The JSON is a write's body, or a read's parameters. It is passed on as text, so that the gate reports a slip. */
function apiArguments(rest: string): string {
  const [head = "", service, method = "GET", path] =
    /^(\S*)(?:\s+(get|head|post|put|patch|delete)(?!\S))?(?:\s+([^\s{[]\S*))?/i.exec(rest) ?? [];
  const json = rest.slice(head.length).trim();
  const isRead = /^(get|head)$/i.test(method);
  const named = JSON.stringify({
    service,
    method: method.toUpperCase(),
    path,
    page_size: isRead ? -1 : undefined,
  });
  return json ? `${named.slice(0, -1)},"${isRead ? "params" : "body"}":${json}}` : named;
}

/** People paste code with the fence that it had in a chat. */
const inSandbox =
  (language: string) =>
  (text: string): [string, string] => {
    const code = /^```[\w+-]*\r?\n(.*)```$/s.exec(text)?.[1] ?? text;
    return ["execute_in_sandbox", JSON.stringify({ code, language })];
  };

const forViz =
  (job: string) =>
  (wish: string): [string, string] => [
    "ask_agent",
    JSON.stringify({
      agent: "viz",
      task: `${job}. The user wrote: ${wish || "(nothing more, so go by the conversation or ask)"}`,
    }),
  ];

const CALLS: Record<SlashCommandName, (rest: string) => [tool: string, argsText: string]> = {
  sql: (sql) => ["execute_sql", JSON.stringify({ sql })],
  python: inSandbox("python"),
  js: inSandbox("javascript"),
  sh: inSandbox("shell"),
  chart: forViz("Add a chart to the board"),
  widget: forViz("Build a new kind of widget with the create-widget skill"),
  search: (query) => ["web_search", JSON.stringify({ query })],
  api: (rest) => ["api_request", apiArguments(rest)],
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
