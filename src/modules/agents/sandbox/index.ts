import type { SandboxModule } from "../../../core/sandbox/module.ts";
import { readPackage } from "./read.ts";

export const agents: SandboxModule = {
  jobs: () => ({ readPackage: async (given, known) => readPackage(given, known) }),
};
