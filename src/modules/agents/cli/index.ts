import type { CliModule } from "../../../cli/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { addPackageCommands } from "./agent.ts";
import { addAgentCommands } from "./agents.ts";

export const agents: CliModule = {
  commands: { Agents: [addAgentCommands, addPackageCommands] },
  otherNames: { skills: "agent", tools: "agent tools", install: "agent install" },
  slashCommands,
};
