import type { JsonObject } from "./common.ts";

/** A message such as `/name rest`, which calls one tool through the gate with no model call to choose it. */
export interface SlashCommand {
  name: string;
  usage: string;
  example: string;
  /** `args` may be JSON text as the person typed it, so that the gate reports a syntax error in it. */
  toCall(rest: string): { tool: string; args: JsonObject | string };
}

export function splitCommand(
  commands: SlashCommand[],
  text: string,
): { command: SlashCommand; rest: string } | undefined {
  const [head, word] = /^\s*\/(\w+)(?=\s|$)/.exec(text) ?? [""];
  const command = commands.find(({ name }) => name === word?.toLowerCase());
  return command && { command, rest: text.slice(head.length).trim() };
}
