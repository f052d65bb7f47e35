import { stripVTControlCharacters } from "node:util";
import { attempt, Semaphore, zipObject } from "es-toolkit";
import Papa from "papaparse";
import { CliError } from "../../../../cli/failure.ts";
import { readTextFile } from "../../../../cli/files/text.ts";
import type { JobHandler } from "../../../../cli/module.ts";
import { failure, type JobOutcome, type ShowJob } from "../../../../shared/connector-link.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { hideInDeviceOutput } from "../../../../shared/secrets/index.ts";
import { plural } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../../services/contract/limits.ts";
import { deviceColumns } from "../../contract/device-columns.ts";
import { REMOVED } from "../../contract/network.ts";
import { findListed, readCommandLists } from "./commands.ts";
import { type Device, type DeviceRow, deviceOf } from "./device.ts";
import { openSsh, type SshOptions } from "./ssh.ts";

const AT_ONCE = 8;

/** By name, in lower case. */
async function readDevices(file: string, byName: boolean | undefined): Promise<Map<string, Device>> {
  const refuse = (why: string): CliError => new CliError("usage", `${file} cannot be used. ${why}`);
  const text = (await readTextFile(file)).trim().replace(/\r\n?/g, "\n");
  const [header = [], ...lines] = Papa.parse<string[]>(text, { skipEmptyLines: "greedy" }).data;
  const [error, columns] = attempt<string[], Error>(() =>
    deviceColumns(header.map((name) => name.trim().toLowerCase())),
  );
  if (error) throw refuse(error.message);
  if (!["hostname", "platform"].every((column) => columns.includes(column)))
    throw refuse(
      "Expected UTF-8 CSV whose first line names the columns hostname, platform and, if wanted, ip_address.",
    );
  const rows: DeviceRow[] = lines.map((cells) => zipObject(columns, cells));
  const devices = new Map<string, Device>();
  for (const row of rows.filter(({ source, status }) => source !== "sample" && status !== REMOVED)) {
    const device = deviceOf(row, byName);
    if ("reason" in device) throw refuse(`${device.device || "A row has no hostname"}: ${device.reason}`);
    if (devices.has(device.name.toLowerCase())) throw refuse(`${device.name} is listed twice.`);
    devices.set(device.name.toLowerCase(), device);
  }
  if (devices.size === 0 || devices.size > LIMITS.connectorDevices)
    throw refuse(
      `It lists ${plural(devices.size, "device")}, and a connector takes 1 to ${LIMITS.connectorDevices}.`,
    );
  return devices;
}

const withoutSecrets = (command: string, output: string): string =>
  hideInDeviceOutput(stripVTControlCharacters(output).replaceAll("\r", ""), { command });

/**
 * Handles a connector's show jobs. The server can only choose from the local lists: addresses and commands come
 * from this machine.
 */
export async function offerShows(file: string, options: SshOptions): Promise<JobHandler> {
  const devices = await readDevices(file, options.byName);
  const lists = await readCommandLists(options.commands);
  const ssh = await openSsh(options);
  const slots = new Semaphore(AT_ONCE);

  async function run(job: ShowJob): Promise<JobOutcome> {
    const device = devices.get(job.device.toLowerCase());
    if (!device) return failure("refused", "does not list that device.");
    const list = lists.get(device.platform) ?? [];
    const command = findListed(list, job.command);
    if (!command)
      return failure(
        "refused",
        `runs only these on ${device.name}, where * is one word: ${list.join(", ") || "none"}.`,
      );

    const timeLimit = AbortSignal.timeout(SERVICE_LIMITS.serviceTimeoutMs);
    await slots.acquire();
    const outcome = await ssh(device, command, timeLimit).finally(() => slots.release());
    if ("reason" in outcome)
      return failure("lost", `could not run it on ${device.name}: ${hideInDeviceOutput(outcome.reason)}`);
    return {
      type: "reply",
      status: 200,
      headers: [],
      body: Buffer.from(withoutSecrets(command, outcome.output)),
    };
  }
  return {
    summary: `show commands on ${plural(devices.size, "device")}`,
    offer: { devices: [...devices.values()].map(({ name }) => name) },
    perform: (job) => (job.type === "show" ? run(job) : undefined),
  };
}
