import type { Cli } from "../../../cli/cli.ts";
import { EXIT } from "../../../cli/failure.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import type { Finding } from "../contract/doctor.ts";

const MARKS: Record<Finding["state"], string> = { ok: "✓", warning: "!", failing: "✗" };
const PART_WIDTH = 10;

const linesOf = ({ part, state, message, fix }: Finding): string[] => [
  `${MARKS[state]} ${part.padEnd(PART_WIDTH)} ${oneLine(message)}`,
  ...(fix ? [`  ${"".padEnd(PART_WIDTH)} Fix: ${oneLine(fix)}`] : []),
];

export function addDoctorCommand(cli: Cli): void {
  cli.program
    .command("doctor")
    .description("check the model, credits, database, sandbox, services and manifests")
    .action(async () => {
      const checkup = await cli.client().request("GET", "/doctor");
      cli.show(checkup, checkup.checks.flatMap(linesOf).join("\n"));
      if (!checkup.ok) process.exitCode = EXIT.failed;
    });
}
