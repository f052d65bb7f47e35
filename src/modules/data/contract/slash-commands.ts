import type { SlashCommand } from "../../../shared/slash-commands.ts";

export const slashCommands: SlashCommand[] = [
  {
    name: "sql",
    usage: "/sql QUERY",
    example: "/sql SELECT * FROM netops.devices",
    toCall: (sql) => ({ tool: "execute_sql", args: { sql } }),
  },
];
