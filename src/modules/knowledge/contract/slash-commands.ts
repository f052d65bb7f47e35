import type { SlashCommand } from "../../../shared/slash-commands.ts";

export const slashCommands: SlashCommand[] = [
  {
    name: "search",
    usage: "/search WORDS",
    example: "/search BGP graceful restart",
    toCall: (query) => ({ tool: "web_search", args: { query } }),
  },
];
