import type { Module } from "../../../core/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { listAgents } from "./list-tool.ts";
import { agentRoutes } from "./routes.ts";
import { skillTools } from "./skill-tools.ts";
import { threadTools } from "./thread-tools.ts";

export const agents: Module = {
  routes: agentRoutes,
  tools: [listAgents, ...threadTools, ...skillTools],
  slashCommands,
};
