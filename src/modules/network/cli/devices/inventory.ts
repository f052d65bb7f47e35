import { matchesGlob } from "node:path";
import { zipObject } from "es-toolkit";
import { CliError } from "../../../../cli/failure.ts";
import { commandLine } from "../../../../cli/invocation.ts";
import { allItems } from "../../../../cli/pages.ts";
import { type Client, RequestError } from "../../../../shared/client.ts";
import { deviceColumns } from "../../contract/device-columns.ts";
import { REMOVED } from "../../contract/network.ts";
import { normalisePlatform } from "../../contract/network-names.ts";
import { cellOf, type DeviceRow } from "./device.ts";

export interface Filters {
  name?: string[];
  site?: string[];
  role?: string[];
  platform?: string[];
}

const fits = (value: string, patterns: string[] | undefined): boolean =>
  patterns?.some((pattern) => matchesGlob(value.toLowerCase(), pattern.toLowerCase())) ?? true;

const isChosen = (row: DeviceRow, { name, site, role, platform }: Filters): boolean =>
  cellOf(row, "source") !== "sample" &&
  cellOf(row, "status") !== REMOVED &&
  fits(cellOf(row, "hostname"), name) &&
  fits(cellOf(row, "site"), site) &&
  fits(cellOf(row, "role"), role) &&
  fits(normalisePlatform(cellOf(row, "platform")), platform?.map(normalisePlatform));

const noDevices = (why: string): CliError =>
  new CliError(
    "not_found",
    why,
    `Devices come from NetBox (${commandLine("netops", "sync")}), or from a table imported as netops.devices.`,
  );

/** The team's own devices that pass the filters. The sample lab's addresses may be someone's real ones. */
export async function readInventory(client: Client, filters: Filters): Promise<DeviceRow[]> {
  // Every column, since a table that the team imported need not have them all.
  const { columns, result_id } = await client
    .request("POST", "/sql", { body: { sql: "SELECT * FROM netops.devices" } })
    .catch((error: unknown) => {
      const isMissing = error instanceof RequestError && error.code === "sql_error";
      throw isMissing ? noDevices("There is no table netops.devices.") : error;
    });
  const names = deviceColumns(columns).map((column) => column.toLowerCase());
  const rows = (await allItems(client, "/results/{result_id}", { params: { result_id } }))
    .map((cells) => zipObject(names, cells))
    .filter((row) => isChosen(row, filters));
  if (rows.length === 0)
    throw noDevices(
      "No device in netops.devices matches. The sample lab's, and those removed from NetBox, are never collected.",
    );
  return rows;
}
