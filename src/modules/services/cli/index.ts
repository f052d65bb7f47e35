import type { CliModule } from "../../../cli/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { apiView } from "./api-result.ts";
import { addChangeCommands } from "./changes/commands.ts";
import { addConnectCommand } from "./connect.ts";
import { addConnectorCommands } from "./connectors.ts";
import { addPlanCommands } from "./plans/commands.ts";
import { planView } from "./plans/ending.ts";
import { planHandler } from "./plans/handler.ts";
import { addRegistryCommands } from "./registry.ts";

export const services: CliModule = {
  commands: {
    Services: [
      addRegistryCommands,
      addChangeCommands,
      addPlanCommands,
      addConnectorCommands,
      addConnectCommand,
    ],
  },
  otherNames: {
    services: "registry",
    register: "registry register",
    undo: "changes undo",
    "plans list": "changes list",
  },
  slashCommands,
  resultViews: { api_request: apiView, undo_change: apiView, propose_plan: planView, undo_plan: planView },
  plans: planHandler,
};
