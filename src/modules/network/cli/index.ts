import type { CliModule } from "../../../cli/module.ts";
import { addCollectCommand } from "./collect.ts";
import { showCommands } from "./connector.ts";
import { addHealthCommands } from "./health.ts";
import { addNetworkCommands } from "./netops.ts";
import { addParserCommands } from "./parsers.ts";
import { addTopologyCommands } from "./topology.ts";

export const network: CliModule = {
  commands: {
    Network: [
      addNetworkCommands,
      addCollectCommand,
      addParserCommands,
      addTopologyCommands,
      addHealthCommands,
    ],
  },
  otherNames: { snapshots: "netops snapshots", profiles: "audit" },
  examples: {
    'signalbox "which devices run junos?"': "ask once",
    'tail syslog | signalbox -a netops "why?"': "add piped text to the question",
  },
  resultViews: { run_health_profile: { savesFiles: true } },
  connectorExtensions: [showCommands],
};
