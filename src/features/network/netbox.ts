import { zipObject } from "es-toolkit";
import { z } from "zod";
import type { Cell } from "../../api/data.ts";
import { ApiError } from "../../api/errors.ts";
import { LIMITS } from "../../api/limits.ts";
import type { InventoryDevice, Skipped, SyncedInventory } from "../../api/network.ts";
import { normalisePlatform } from "../../api/network-names.ts";
import { parseJson } from "../../platform/json.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { listServices, rowsFromService } from "../services/index.ts";
import { hasSample } from "./sample.ts";
import { fillTables } from "./tables.ts";

const Named = z.object({ name: z.string() });

async function onlyNetBox(workspace: Workspace): Promise<string> {
  const names = (await listServices(workspace))
    .filter(({ preset }) => preset === "netbox")
    .map(({ name }) => name);
  const [only, another] = names;
  if (!only)
    throw new ApiError(
      "not_found",
      "No NetBox is registered. An admin can register one on the Services page.",
    );
  if (another) throw new ApiError("invalid_request", `Say which NetBox to sync: ${names.join(", ")}.`);
  return only;
}

/** `fields` are a device's, two levels deep, as in `site.slug`. What lies deeper is JSON. */
function deviceOf(hostname: string, fields: Record<string, Cell>): InventoryDevice {
  const text = (name: string): string | null => String(fields[name] ?? "").trim() || null;
  const platform = text("platform.slug");
  return {
    hostname,
    ip_address: text("primary_ip.address")?.replace(/\/\d+$/, "") ?? null,
    platform: platform && normalisePlatform(platform),
    vendor: Named.safeParse(parseJson(text("device_type.manufacturer") ?? "")).data?.name ?? null,
    model: text("device_type.model"),
    site: text("site.slug"),
    // Before NetBox 3.6 it was `device_role`.
    role: text("role.slug") ?? text("device_role.slug"),
    status: text("status.value"),
    serial: text("serial"),
  };
}

/** Merges every device of a registered NetBox into `netops.devices`. It deletes none, and only reads NetBox. */
export async function syncInventory(
  workspace: Workspace,
  named: string | undefined,
): Promise<SyncedInventory> {
  const service = named ?? (await onlyNetBox(workspace));
  const { columns, rows, complete } = await rowsFromService(
    workspace,
    { service, path: "/api/dcim/devices/", params: { exclude: "config_context", limit: LIMITS.pageItems } },
    LIMITS.rowsPerRead,
  );
  if (!complete)
    throw new ApiError(
      "invalid_request",
      `Only ${rows.length} of the devices in ${service} could be read, so nothing was changed.`,
    );
  if (rows.length > 0 && !columns.includes("name"))
    throw new ApiError("invalid_request", `${service} did not answer with NetBox's list of devices.`);

  const devices = new Map<string, InventoryDevice>();
  const skipped: Skipped[] = [];
  for (const fields of rows.map((row) => zipObject(columns, row))) {
    const hostname = String(fields.name ?? "").trim();
    const name = `Device ${fields.id}`;
    if (!hostname) skipped.push({ name, reason: "It has no name." });
    else if (devices.has(hostname.toLowerCase()))
      skipped.push({ name, reason: `Another device is also named ${hostname}.` });
    else devices.set(hostname.toLowerCase(), deviceOf(hostname, fields));
  }
  const counts = (added: number) => ({ service, devices: devices.size, added });
  const { written, addedDevices } = await fillTables(
    workspace,
    "import",
    {
      inventory: {
        source: "netbox",
        devices: [...devices.values()],
      },
    },
    (filled) => ({ type: "network_changed", payload: { action: "synced", ...counts(filled.addedDevices) } }),
  );
  return { ...counts(addedDevices), skipped, tables: written, sample_loaded: await hasSample(workspace) };
}
