import type { Module } from "../../../core/module.ts";
import { slashCommands } from "../contract/slash-commands.ts";
import { executeInSandbox } from "./execute.ts";
import { exportScript } from "./export-script.ts";
import { pythonEnvironments } from "./python/postgres-schema.ts";
import { pythonRoutes } from "./python/routes.ts";
import { summarizePackages } from "./python/run.ts";

export { askCodeWorker, type CodeCaller, runCode } from "./code-worker.ts";

export const code: Module = {
  tools: [executeInSandbox, exportScript],
  slashCommands,
  routes: pythonRoutes,
  tables: [{ table: pythonEnvironments, key: [pythonEnvironments.tenant_id] }],
  async names(db) {
    const packages = await summarizePackages(db);
    return packages.length > 0 ? { toolData: { [executeInSandbox.name]: packages } } : {};
  },
};
