import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pMap from "p-map";
import { wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { EXIT } from "../../../cli/failure.ts";
import { followUp } from "../../../cli/invocation.ts";
import { note } from "../../../cli/terminal/output.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import { withStatus } from "../../../cli/terminal/status.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { plural } from "../../../shared/text.ts";
import type { ImportedSnapshot } from "../contract/network.ts";
import { type CommandLists, isComplete, readCommandLists } from "./devices/commands.ts";
import { type Device, type DeviceProblem, type DeviceRow, deviceOf } from "./devices/device.ts";
import { type Filters, readInventory } from "./devices/inventory.ts";
import { type Collected, packSnapshots } from "./devices/snapshot.ts";
import { openSsh, type Ssh, type SshOptions, withSsh } from "./devices/ssh.ts";
import { describeImport, noteImportWarnings } from "./netops.ts";

interface CollectOptions extends Filters, SshOptions {
  parallel: number;
  timeout: number;
  label: string;
  dryRun?: boolean;
}

interface Visit {
  device: Device;
  commands: string[];
}

type Visited = Collected & { failures: DeviceProblem[] };

function planVisits(
  rows: DeviceRow[],
  lists: CommandLists,
  byName?: boolean,
): { visits: Visit[]; skipped: DeviceProblem[] } {
  const visits = new Map<string, Visit>();
  const skipped: DeviceProblem[] = [];
  for (const device of rows.map((row) => deviceOf(row, byName))) {
    if ("reason" in device) {
      skipped.push(device);
      continue;
    }
    const { name, platform } = device;
    const commands = lists.get(platform)?.filter(isComplete) ?? [];
    if (commands.length === 0)
      skipped.push({
        device: name,
        reason: `No commands are listed for ${platform}. List some with --commands.`,
      });
    else if (visits.has(name.toLowerCase()))
      skipped.push({ device: name, reason: "An earlier device has this name." });
    else visits.set(name.toLowerCase(), { device, commands });
  }
  return { visits: [...visits.values()], skipped };
}

async function visit(ssh: Ssh, { device, commands }: Visit, timeoutMs: number): Promise<Visited> {
  const outputs = new Map<string, string>();
  const failures: DeviceProblem[] = [];
  for (const command of commands) {
    const outcome = await ssh(device, command, AbortSignal.timeout(timeoutMs));
    if ("output" in outcome) outputs.set(command, outcome.output);
    else {
      failures.push({ device: device.name, reason: `${command}: ${outcome.reason}` });
      if (outcome.isDown) break;
    }
  }
  return { device, outputs, failures };
}

function visitAll(ssh: Ssh, visits: Visit[], { parallel, timeout }: CollectOptions): Promise<Visited[]> {
  let done = 0;
  async function visitAndReport(planned: Visit): Promise<Visited> {
    const visited = await visit(ssh, planned, timeout * 1000);
    const { device, outputs, failures } = visited;
    const tally = `${outputs.size} of ${plural(planned.commands.length, "command")}`;
    note(`[${++done}/${visits.length}] ${device.name}: ${tally}`, failures.length > 0 ? "yellow" : "dim");
    return visited;
  }
  return withStatus(
    () => `Collected ${done} of ${visits.length}`,
    pMap(visits, visitAndReport, { concurrency: parallel }),
  );
}

/**
 * Saves the output that could not be uploaded, since collecting it again is slow. Only this user can read the
 * folder.
 */
async function saveForLater(cli: Cli, zips: Uint8Array[]): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "signalbox-collected-"));
  note("The upload failed. The output is saved, secrets and all. Import it, then delete it:", "yellow");
  for (const [index, zip] of zips.entries()) {
    const path = join(folder, `snapshot-${index + 1}.zip`);
    await writeFile(path, zip);
    note(followUp(cli.options(), "netops", "import", path), "none");
  }
}

async function upload(cli: Cli, zips: Uint8Array<ArrayBuffer>[], label: string): Promise<ImportedSnapshot[]> {
  const imported: ImportedSnapshot[] = [];
  try {
    for (const zip of zips)
      imported.push(
        await cli.client().request("POST", "/network/snapshots", { query: { label }, body: new Blob([zip]) }),
      );
  } catch (error) {
    await saveForLater(cli, zips.slice(imported.length));
    throw error;
  }
  return imported;
}

function noteProblems(verb: string, problems: DeviceProblem[]): void {
  for (const { device, reason } of problems) note(oneLine(`${verb} ${device}: ${reason}`), "yellow");
}

async function collect(cli: Cli, options: CollectOptions): Promise<void> {
  const [lists, ssh] = [await readCommandLists(options.commands), await openSsh(options)];
  const { visits, skipped } = planVisits(await readInventory(cli.client(), options), lists, options.byName);
  noteProblems("Skipped", skipped);
  if (options.dryRun) {
    const rows = visits.map(({ device, commands }) => [
      device.name,
      device.host,
      device.platform,
      commands.join(", "),
    ]);
    return cli.show({ visits, skipped }, formatTable(["DEVICE", "HOST", "PLATFORM", "COMMANDS"], rows));
  }

  const visited = await visitAll(ssh, visits, options);
  const failures = visited.flatMap((each) => each.failures);
  noteProblems("Failed on", failures);
  const imports = await upload(cli, packSnapshots(visited), options.label);
  cli.show(
    { imports, failures, skipped },
    imports.map(describeImport).join("\n") || "Nothing was collected.",
  );
  imports.forEach(noteImportWarnings);
  if (failures.length > 0 || imports.length === 0) process.exitCode = EXIT.failed;
}

const addValues = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((value) => value.trim()),
];

export function addCollectCommand(cli: Cli): void {
  const command = cli.program
    .command("collect")
    .description("run show commands on the inventory's devices over ssh, and upload a snapshot");
  for (const field of ["name", "site", "role", "platform"])
    command.option(`--${field} <list>`, `only devices with such a ${field}; takes commas and *`, addValues);
  withSsh(command)
    .option("--parallel <count>", "how many devices at once", wholeNumber(1, 100), 8)
    .option("--timeout <seconds>", "how long one command may take", wholeNumber(1, 3600), 60)
    .option("--label <text>", "a name for the snapshot", "Collected over SSH")
    .option("--dry-run", "list the devices and commands, and contact none")
    .action((options: CollectOptions) => collect(cli, options));
}
