// Finds the records that a body refers to, by id or by attributes, as NetBox will when it takes the write.

import { isPlainObject } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { Refusal, type TargetState, type Write } from "../../predicting/prediction.ts";
import { valueIn } from "../../predicting/targets.ts";

/** Where a field's records are listed, by `model.field` or else by the field alone. */
const LISTS: Record<string, string> = {
  site: "dcim/sites",
  region: "dcim/regions",
  location: "dcim/locations",
  rack: "dcim/racks",
  device: "dcim/devices",
  device_type: "dcim/device-types",
  manufacturer: "dcim/manufacturers",
  platform: "dcim/platforms",
  tenant: "tenancy/tenants",
  cluster: "virtualization/clusters",
  virtual_machine: "virtualization/virtual-machines",
  vrf: "ipam/vrfs",
  vlan: "ipam/vlans",
  untagged_vlan: "ipam/vlans",
  tagged_vlans: "ipam/vlans",
  primary_ip4: "ipam/ip-addresses",
  primary_ip6: "ipam/ip-addresses",
  provider: "circuits/providers",
  tags: "extras/tags",
  add_tags: "extras/tags",
  remove_tags: "extras/tags",
  "devices.role": "dcim/device-roles",
  "virtual-machines.role": "dcim/device-roles",
  "racks.role": "dcim/rack-roles",
  "prefixes.role": "ipam/roles",
  "vlans.role": "ipam/roles",
  "sites.group": "dcim/site-groups",
  "tenants.group": "tenancy/tenant-groups",
  "vlans.group": "ipam/vlan-groups",
};

export interface Related {
  id: number;
  display: string;
}

export const isRelated = (value: unknown): value is Related & JsonObject =>
  isPlainObject(value) && typeof value.id === "number" && "display" in value && "url" in value;

export const listOf = (model: string, field: string): string | undefined =>
  [`${model}.${field}`, field].flatMap((key) => (Object.hasOwn(LISTS, key) ? LISTS[key] : []))[0];

/** A plan's dry run has one connection, so its 300 devices look each site up once. */
const lookups = new WeakMap<object, Map<string, Promise<TargetState>>>();

export function readOnce(write: Write, path: string): Promise<TargetState> {
  const known = lookups.get(write.connection) ?? new Map();
  lookups.set(write.connection, known);
  if (!known.has(path)) known.set(path, write.read(path));
  return known.get(path);
}

/** Gives nothing if only NetBox can tell which record is meant. */
export async function findRelated(
  write: Write,
  list: string,
  field: string,
  given: unknown,
): Promise<Related | undefined> {
  if (!isPlainObject(given) && !/^\d+$/.test(String(given)))
    throw new Refusal(`${field}: give an id, or attributes such as {"name": ${JSON.stringify(given)}}.`);
  const wanted: JsonObject = isPlainObject(given)
    ? isRelated(given)
      ? { id: given.id }
      : given
    : { id: given };
  const attributes = Object.entries(wanted);
  if (attributes.some(([, value]) => typeof value === "object" || value === "")) return undefined;
  const query = new URLSearchParams(attributes.map(([name, value]) => [name, String(value)]));
  const { results, next } = Object(valueIn(await readOnce(write, `/api/${list}/?${query}&brief=true`)));
  if (!Array.isArray(results) || next || results.some((each) => attributes.some(([name]) => !(name in each))))
    return undefined;
  // Some filters ignore letter case, and a write does not.
  const found = results.filter((each) =>
    attributes.every(([name, value]) => String(each[name]) === String(value)),
  );
  if (found.length === 1) return found[0];
  throw new Refusal(
    `${field}: ${found.length || "no"} records in /api/${list}/ match ${JSON.stringify(wanted)}.`,
  );
}
