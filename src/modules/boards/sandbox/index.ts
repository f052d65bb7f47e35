import type { SandboxModule } from "../../../core/sandbox/module.ts";
import { editYaml, linesOf } from "./yaml.ts";

export const boards: SandboxModule = {
  jobs: () => ({
    editYaml: async (yaml, edits) => editYaml(yaml, edits),
    linesOf: async (yaml, paths) => linesOf(yaml, paths),
  }),
};
