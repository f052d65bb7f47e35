import type { Feature } from "../../core/module.ts";
import { executeInSandbox } from "./execute.ts";
import { exportScript } from "./export-script.ts";

export { askCodeWorker, type CodeCaller, runCode } from "./sandbox.ts";

export const code: Feature = { name: "Code", routes: [], tools: [executeInSandbox, exportScript] };
