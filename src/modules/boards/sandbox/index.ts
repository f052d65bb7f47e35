import type { SandboxModule } from "../../../core/sandbox/module.ts";
import { changeWidgets } from "./change-widgets.ts";
import { revertYaml } from "./revert.ts";
import { editYaml, linesOf } from "./yaml.ts";

export const boards: SandboxModule = {
  jobs: () => ({
    editYaml: async (yaml, edits) => editYaml(yaml, edits),
    revertYaml: async (reversal) => revertYaml(reversal),
    changeWidgets: async (yaml, changes) => changeWidgets(yaml, changes),
    linesOf: async (yaml, paths) => linesOf(yaml, paths),
  }),
};
