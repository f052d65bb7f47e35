import { zipObject } from "es-toolkit";
import { z } from "zod";
import { parseJson } from "../../../../core/platform/json.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import type { Cell } from "../../../../shared/tables.ts";
import { SERVICE_LIMITS } from "../../../services/contract/limits.ts";
import { listServices, requireService, rowsFromService } from "../../../services/server/index.ts";
import type { Inventory, InventoryDevice, Skipped, SyncedInventory } from "../../contract/network.ts";
import { normalisePlatform } from "../../contract/network-names.ts";
import { hasSample } from "./sample.ts";
import { type Filled, fillTables } from "./tables.ts";

const Named = z.object({ name: z.string() });

function onlyNetBox(services: Inventory["others"]): string {
  const names = services.filter(({ isNetBox }) => isNetBox).map(({ name }) => name);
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
    id: text("id"),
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

/** Makes a registered NetBox's part of `netops.devices` equal to it. NetBox is only read. */
export async function syncInventory(
  workspace: Workspace,
  named: string | undefined,
): Promise<SyncedInventory> {
  const services = (await listServices(workspace)).map(({ name, preset }) => ({
    name,
    isNetBox: preset === "netbox",
  }));
  const service = named ? (await requireService(workspace, named)).name : onlyNetBox(services);
  const { columns, rows, complete } = await rowsFromService(
    workspace,
    { service, path: "/api/dcim/devices/", params: { exclude: "config_context", limit: LIMITS.pageItems } },
    SERVICE_LIMITS.rowsPerRead,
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
  const inventory = {
    service,
    others: services.filter(({ name }) => name !== service),
    devices: [...devices.values()],
  };
  const outcome = ({ synced = { added: 0, removed: [], cleared: [] } }: Filled) => ({
    service,
    devices: devices.size,
    ...synced,
  });
  const filled = await fillTables(workspace, "import", { inventory }, (result) => ({
    type: "network_changed",
    payload: { action: "synced", ...outcome(result) },
  }));
  return { ...outcome(filled), skipped, tables: filled.written, sample_loaded: await hasSample(workspace) };
}
