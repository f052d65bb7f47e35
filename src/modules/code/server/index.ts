import type { Module } from "../../../core/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { executeInSandbox } from "./execute.ts";
import { exportScript } from "./export-script.ts";

export { askCodeWorker, type CodeCaller, runCode } from "./code-worker.ts";

export const code: Module = {
  tools: [executeInSandbox, exportScript],
  slashCommands,
};
