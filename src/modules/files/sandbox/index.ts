import type { SandboxModule } from "../../../core/sandbox/module.ts";
import { holdsSecrets } from "./holds-secrets.ts";
import { readDocument } from "./read.ts";

export const files: SandboxModule = {
  jobs: (modules) => ({ readDocument, holdsSecrets: (document) => holdsSecrets(document, modules) }),
};
