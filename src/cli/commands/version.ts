import { VERSION } from "../../shared/version.ts";
import type { Cli } from "../cli.ts";

export function addVersionCommand(cli: Cli): void {
  cli.program
    .command("version")
    .description("print the version")
    .action(() => cli.show({ version: VERSION }, `signalbox ${VERSION}`));
}
