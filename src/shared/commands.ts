/** The slash commands. Each runs one tool through the gate, with no model call to choose it. */
export const SLASH_COMMANDS = [
  { name: "sql", usage: "/sql QUERY", example: "/sql SELECT * FROM netops.devices" },
  { name: "python", usage: "/python CODE", example: "/python print(2 ** 100)" },
  { name: "js", usage: "/js CODE", example: "/js console.log([1, 2].map((n) => n * 2))" },
  { name: "sh", usage: "/sh COMMANDS", example: "/sh seq 5 | sort -r" },
  { name: "search", usage: "/search WORDS", example: "/search BGP graceful restart" },
  { name: "chart", usage: "/chart WHAT TO SHOW", example: "/chart revenue by month" },
  { name: "widget", usage: "/widget WHAT TO BUILD", example: "/widget a gauge for link load" },
  { name: "api", usage: "/api SERVICE [METHOD] PATH [json]", example: "/api sample-inventory /devices" },
  { name: "tool", usage: "/tool NAME {json}", example: "/tool list_tables" },
] as const;

export type SlashCommandName = (typeof SLASH_COMMANDS)[number]["name"];

export function splitCommand(text: string): { name: SlashCommandName; rest: string } | undefined {
  const [head, word] = /^\s*\/(\w+)(?=\s|$)/.exec(text) ?? [""];
  const command = SLASH_COMMANDS.find(({ name }) => name === word?.toLowerCase());
  return command && { name: command.name, rest: text.slice(head.length).trim() };
}
