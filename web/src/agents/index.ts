import { Bot } from "lucide-react";
import { lazy } from "react";
import { slashCommands } from "../../../src/modules/agents/contract/slash-commands.ts";
import type { WebModule } from "../lib/module.ts";

export const agents: WebModule = {
  pages: [
    {
      path: "/agents",
      icon: Bot,
      label: (t) => t("agents", { ns: "agents" }),
      component: lazy(() => import("./agents-page.tsx")),
      order: 60,
    },
  ],
  toolViews: { ask_agent: { summary: (args) => args.task, runsSubAgent: true } },
  slashCommands: {
    commands: slashCommands,
    descriptions: { tool: (t) => t("command_tool", { ns: "agents" }) },
  },
};
