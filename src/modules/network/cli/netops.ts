import { wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { expandId, shortId } from "../../../cli/ids.ts";
import { askText } from "../../../cli/terminal/dialogs.ts";
import { note } from "../../../cli/terminal/output.ts";
import { readStdinBytes } from "../../../cli/terminal/piped-input.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import { keyboard } from "../../../cli/terminal/prompt.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import type { Client } from "../../../shared/client.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { plural } from "../../../shared/text.ts";
import type { CaptureTime } from "../contract/capture-time.ts";
import type {
  ImportedSnapshot,
  NetworkChanges,
  Snapshot,
  SnapshotImport,
  SyncedInventory,
} from "../contract/network.ts";
import { type DeviceOutput, readDeviceOutput } from "./device-output.ts";

type ImportOptions = Omit<SnapshotImport, "collected_at"> & { at?: string };

const RECENT_MS = 3_600_000;

const listSnapshots = async (client: Client, limit: number): Promise<Snapshot[]> =>
  (await client.request("GET", "/network/snapshots", { query: { limit } })).items;

const snapshotId = (client: Client, typed: string): Promise<string> =>
  expandId("snapshot", typed, async () =>
    (await listSnapshots(client, LIMITS.pageItems)).map(({ id }) => id),
  );

export function noteImportWarnings({ skipped, sample_loaded }: ImportedSnapshot | SyncedInventory): void {
  for (const { name, reason } of skipped) note(oneLine(`Skipped ${name}: ${reason}`), "yellow");
  if (sample_loaded)
    note(
      "The sample lab's made-up devices are still beside yours. Remove them: signalbox sample remove",
      "yellow",
    );
}

const HEADINGS: Record<string, string> = { parsed: "Warning", partial: "Partly read" };

export function describeImport({ snapshot, parsed, secrets_removed, unparsed }: ImportedSnapshot): string {
  return [
    `Snapshot ${shortId(snapshot.id)}: parsed ${parsed} of ${plural(snapshot.outputs, "output")} from ${plural(snapshot.devices, "device")}, and removed ${plural(secrets_removed, "secret")}.`,
    ...unparsed.map(({ command, devices, status, reason }) =>
      oneLine(`${HEADINGS[status] ?? "Not parsed"}: ${command} (${devices.join(", ")}): ${reason}`),
    ),
  ].join("\n");
}

function describeSync({ service, devices, added, removed, cleared }: SyncedInventory): string {
  return [
    `Synced ${plural(devices, "device")} from ${service}, ${added} of them new.`,
    ...(removed.length > 0 ? [`Removed ${plural(removed.length, "device")}: ${removed.join(", ")}`] : []),
    ...cleared.map(({ hostname, fields }) => `Cleared on ${hostname}: ${fields.join(", ")}`),
  ]
    .map(oneLine)
    .join("\n");
}

/** Offers to date old output by its files' own time. Dated now, it would be taken for the network's current state. */
async function proposeTime(captured: CaptureTime | undefined): Promise<string | undefined> {
  if (!captured || Date.now() - captured.time.getTime() < RECENT_MS) return undefined;
  const time = captured.time.toISOString();
  const evidence = `By ${captured.from === "name" ? "its name" : "when it was saved"}, this output is from ${localTime(time)}.`;
  if (keyboard())
    return /^no?$/i.test(await askText(`${evidence} Date it so, and not now? (Y/n)`)) ? undefined : time;
  note(`${evidence} It is dated now; --at ${time} would date it then.`, "yellow");
  return undefined;
}

async function importOutput(cli: Cli, path: string, { at, ...options }: ImportOptions): Promise<void> {
  const client = cli.client();
  const { body, filename, captured }: DeviceOutput =
    path === "-" ? { body: new Blob([await readStdinBytes()]) } : await readDeviceOutput(path);
  const query = { ...options, filename, collected_at: at ?? (await proposeTime(captured)) };
  const result = await client.request("POST", "/network/snapshots", { query, body });
  cli.show(result, describeImport(result));
  noteImportWarnings(result);
}

function describeChanges({ snapshot, parts, compared, changes }: NetworkChanges): string {
  if (!snapshot) return "There are no snapshots yet. Make one: signalbox netops import PATH";
  if (compared === 0)
    return `Nothing in snapshot ${shortId(snapshot.id)} could be compared with an earlier capture.`;
  const more = parts > 1 ? ` and the ${parts - 1} before it` : "";
  const heading = `Snapshot ${shortId(snapshot.id)} (${oneLine(snapshot.label)})${more}: ${changes.length} of ${plural(compared, "output")} changed.`;
  const sections = changes.map(({ device, command, since, details, diff }) =>
    [
      oneLine(`${device}: ${command}, since ${localTime(since)}`),
      ...details.map((detail) => `  ${oneLine(detail)}`),
      ...(diff ? [diff] : []),
    ].join("\n"),
  );
  return [heading, ...sections].join("\n\n");
}

async function showChanges(
  cli: Cli,
  device: string | undefined,
  typed: { snapshot?: string; since?: string },
): Promise<void> {
  const client = cli.client();
  const [snapshot, since] = await Promise.all(
    [typed.snapshot, typed.since].map((id) => id && snapshotId(client, id)),
  );
  const found = await client.request("GET", "/network/changes", {
    query: { device, snapshot, since },
  });
  cli.show(found, describeChanges(found));
  for (const [reason, outputs] of Map.groupBy(found.not_compared, (output) => output.reason))
    note(oneLine(`${plural(outputs.length, "output")} not compared: ${reason}`));
}

export function addNetworkCommands(cli: Cli): void {
  const netops = cli.program
    .command("netops")
    .description("import device output, sync NetBox and see what changed");

  netops
    .command("import <path>")
    .description("import a folder or zip of devices/<host>/<command>.txt, a terminal's log, or - for stdin")
    .option("--platform <name>", "such as cisco_ios, where the output does not show it")
    .option("--device <host>", "for output with no prompt")
    .option("--command <text>", "for output with no prompt")
    .option("--at <time>", "when it was captured, such as 2026-03-01T08:00:00Z (default: now)")
    .option("--encoding <name>", "such as gbk or windows-1252, if it is not UTF-8")
    .option("--label <text>", "a name for the snapshot")
    .action((path: string, options: ImportOptions) => importOutput(cli, path, options));

  netops
    .command("sync [service]")
    .description("add, change and remove devices in netops.devices to match a registered NetBox")
    .action(async (service: string | undefined) => {
      const result = await cli.client().request("POST", "/network/sync", { body: { service } });
      cli.show(result, describeSync(result));
      noteImportWarnings(result);
    });

  netops
    .command("diff [device]")
    .description("print what changed since each device's capture before")
    .option("--snapshot <id>", "one snapshot to look at (default: all of the newest collection)")
    .option("--since <id>", "an earlier snapshot to compare with")
    .action((device: string | undefined, options: { snapshot?: string; since?: string }) =>
      showChanges(cli, device, options),
    );

  netops
    .command("snapshots")
    .description("list the snapshots, newest first")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.pageItems), 30)
    .action(async ({ limit }: { limit: number }) => {
      const snapshots = await listSnapshots(cli.client(), limit);
      const rows = snapshots.map(({ id, collected_at, devices, outputs, label }) => [
        shortId(id),
        localTime(collected_at),
        devices,
        outputs,
        label,
      ]);
      const header = ["SNAPSHOT", "COLLECTED", "DEVICES", "OUTPUTS", "LABEL"];
      cli.show(snapshots, rows.length > 0 ? formatTable(header, rows) : "No snapshots.");
    });

  netops
    .command("remove <snapshot>")
    .description("delete a snapshot, and what the tables have from it alone")
    .action(async (typed: string) => {
      const client = cli.client();
      const id = await snapshotId(client, typed);
      await client.request("DELETE", "/network/snapshots/{snapshot_id}", { params: { snapshot_id: id } });
      cli.show({ deleted: id }, `Deleted snapshot ${shortId(id)}.`);
    });
}
