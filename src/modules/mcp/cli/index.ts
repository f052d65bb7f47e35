import type { CliModule } from "../../../cli/module.ts";
import { addMcpCommands } from "./mcp.ts";

export const mcp: CliModule = {
  commands: { Agents: [addMcpCommands] },
};
