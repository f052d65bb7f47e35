import type { SlashCommand } from "../../../shared/slash-commands.ts";

export const slashCommands: SlashCommand[] = [
  {
    name: "tool",
    usage: "/tool NAME {json}",
    example: "/tool list_tables",
    toCall: (rest) => {
      const tool = /^[^\s{]{0,100}/.exec(rest)?.[0] ?? "";
      return { tool, args: rest.slice(tool.length) };
    },
  },
];
