import type { CliModule } from "../../../cli/module.ts";
import { addFileCommands } from "./files.ts";

export const files: CliModule = {
  commands: { Data: [addFileCommands] },
  otherNames: { download: "files get" },
};
