import type { SlashCommand } from "../../../shared/slash-commands.ts";

/** People paste code with the fence that it had in a chat. */
const runAs =
  (language: string): SlashCommand["toCall"] =>
  (text) => {
    const code = /^```[\w+-]*\r?\n(.*)```$/s.exec(text)?.[1] ?? text;
    return { tool: "execute_in_sandbox", args: { code, language } };
  };

export const slashCommands: SlashCommand[] = [
  {
    name: "python",
    usage: "/python CODE",
    example: "/python print(2 ** 100)",
    toCall: runAs("python"),
  },
  {
    name: "js",
    usage: "/js CODE",
    example: "/js console.log([1, 2].map((n) => n * 2))",
    toCall: runAs("javascript"),
  },
  {
    name: "sh",
    usage: "/sh COMMANDS",
    example: "/sh seq 5 | sort -r",
    toCall: runAs("shell"),
  },
];
