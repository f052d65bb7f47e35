import type { CliModule } from "../../../cli/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { addDataCommands } from "./data.ts";

export const data: CliModule = {
  commands: { Data: [addDataCommands] },
  otherNames: { tables: "data", db: "data", sql: "data sql", query: "data sql", import: "data import" },
  examples: { 'signalbox "/sql SELECT * FROM netops.devices"': "run a tool, with no model" },
  slashCommands,
  resultViews: { export_result: { savesFiles: true } },
};
