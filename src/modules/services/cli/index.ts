import type { CliModule } from "../../../cli/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { printApiResult } from "./api-result.ts";
import { addChangeCommands } from "./changes.ts";
import { addConnectCommand } from "./connect.ts";
import { addConnectorCommands } from "./connectors.ts";
import { addRegistryCommands } from "./registry.ts";

export const services: CliModule = {
  commands: { Services: [addRegistryCommands, addChangeCommands, addConnectorCommands, addConnectCommand] },
  otherNames: { services: "registry", register: "registry register", undo: "changes undo" },
  slashCommands,
  resultViews: { api_request: { print: printApiResult } },
};
