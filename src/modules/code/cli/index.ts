import type { CliModule } from "../../../cli/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { printOutput } from "./output.ts";
import { addPythonCommands } from "./python.ts";

export const code: CliModule = {
  commands: { Agents: [addPythonCommands] },
  slashCommands,
  resultViews: {
    execute_in_sandbox: { print: printOutput, printFailure: printOutput, savesFiles: true },
    export_script: { savesFiles: true },
  },
};
