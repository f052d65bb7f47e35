import type { SlashCommand } from "../../../shared/slash-commands.ts";

const askViz =
  (job: string): SlashCommand["toCall"] =>
  (wish) => ({
    tool: "ask_agent",
    args: {
      agent: "viz",
      task: `${job}. The user wrote: ${wish || "(nothing more, so go by the conversation or ask)"}`,
    },
  });

export const slashCommands: SlashCommand[] = [
  {
    name: "chart",
    usage: "/chart WHAT TO SHOW",
    example: "/chart revenue by month",
    toCall: askViz("Add a chart to the board"),
  },
  {
    name: "widget",
    usage: "/widget WHAT TO BUILD",
    example: "/widget a gauge for link load",
    toCall: askViz("Build a new kind of widget with the create-widget skill"),
  },
];
