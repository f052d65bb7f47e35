import type { CliModule } from "../../../cli/module.ts";
import { addCreditCommands } from "./credits.ts";
import { addProviderCommands } from "./provider.ts";
import { addUsageCommand } from "./usage.ts";

export const billing: CliModule = {
  commands: { "Model and costs": [addProviderCommands, addCreditCommands, addUsageCommand] },
  otherNames: { models: "provider", balance: "credits", billing: "credits", costs: "usage" },
};
