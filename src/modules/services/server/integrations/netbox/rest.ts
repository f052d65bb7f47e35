import { isPlainObject, uniq } from "es-toolkit";
import { z } from "zod";
import { withParam } from "../../http.ts";
import type { List, Paging, Progress, Reply } from "../../integration.ts";
import { withColumns } from "../columns.ts";
import { withJoined } from "../params.ts";

const COLUMNS: Record<string, string> = {
  "dcim/devices":
    "name status.value site.name rack.name role.name device_type.model platform.name primary_ip.address serial tenant.name",
  "dcim/interfaces":
    "device.name name type.value enabled mtu mode.value untagged_vlan.vid lag.name cable.id description",
  "dcim/sites": "name slug status.value region.name tenant.name facility device_count description",
  "dcim/racks": "name status.value site.name location.name role.name u_height device_count",
  "ipam/ip-addresses":
    "address status.value vrf.name dns_name assigned_object.device assigned_object.virtual_machine assigned_object.name tenant.name description",
  "ipam/prefixes":
    "prefix status.value vrf.name scope.name site.name vlan.vid role.name tenant.name description",
  "ipam/vlans": "vid name status.value site.name group.name role.name tenant.name description",
  "virtualization/virtual-machines":
    "name status.value site.name cluster.name role.name primary_ip.address vcpus memory disk tenant.name",
};

/** Links, bookkeeping and long texts, which other kinds of list do not show. */
const NOISE =
  /^(_.*|url|display_url|created|last_updated|comments|.*_count|.*_data|config_context|custom_fields)$/;

/** These give the first few of what is free, as a bare list with no sign of the rest. */
const FIRST_FREE = /\/available-(ips|vlans|asns)\/?$/;

/** `count` is null when paging by `start`. */
const Page = z.object({
  count: z.number().nullable(),
  next: z.string().nullable(),
  results: z.array(z.unknown()),
});

/** Each can leave the custom fields out of the rows. */
const PICKS_FIELDS = ["brief", "fields", "omit", "exclude"];

/** Rows that tie in an ordering have no fixed order, so pages would repeat some and miss others. `id` breaks ties. */
export function restUrl(given: URL): URL {
  const url = withJoined(given, ["fields", "omit", "exclude", "ordering"]);
  const ordering = url.searchParams.get("ordering");
  return ordering && !/(^|,)\s*-?id\s*(,|$)/.test(ordering)
    ? withParam(url, "ordering", `${ordering},id`)
    : url;
}

const keysIn = (values: unknown[]): string[] => uniq(values.filter(isPlainObject).flatMap(Object.keys));

const customFieldsIn = (items: unknown[]): string[] =>
  keysIn(items.map((item) => Object(item).custom_fields));

/** The description has no custom fields, so a filter on one is checked against the rows. */
function unknownFilters({ url }: Reply, items: unknown[]): string[] {
  if (PICKS_FIELDS.some((name) => url.searchParams.has(name)) && !keysIn(items).includes("custom_fields"))
    return [];
  const known = customFieldsIn(items).map((name) => `cf_${name}`);
  return [...url.searchParams.keys()]
    .filter((name) => items.length > 0 && name.startsWith("cf_") && !known.includes(name.replace(/__.*/, "")))
    .map((name) => `These rows show no custom field for ${name}, so NetBox may have ignored that filter.`);
}

function columnsFor({ url, path }: Reply, items: unknown[]): string[] {
  const fields = keysIn(items);
  const custom = customFieldsIn(items).map((name) => `custom_fields.${name}`);
  if (url.searchParams.has("fields"))
    return [...fields.filter((name) => name !== "custom_fields"), ...custom];
  const known = COLUMNS[path.replace(/^\/api\/|\/$/g, "")];
  const chosen = known ? ["id", ...known.split(" "), "tags"] : fields.filter((name) => !NOISE.test(name));
  return [...chosen.filter((name) => name !== "display" || !chosen.includes("name")), ...custom];
}

export function restRows(reply: Reply): List | undefined {
  const items = Page.safeParse(reply.content).data?.results;
  return (
    items && {
      items,
      shown: withColumns(items, columnsFor(reply, items)),
      warnings: unknownFilters(reply, items),
    }
  );
}

const movesOn = (from: URL, to: URL): boolean =>
  ["offset", "start"].some((name) => Number(to.searchParams.get(name)) > Number(from.searchParams.get(name)));

export function restPaging({ url, path, content }: Reply, { pagesSoFar }: Progress): Paging | undefined {
  if (FIRST_FREE.test(path) && Array.isArray(content))
    return {
      state: "unproven",
      because: "NetBox gives only the first that are free, up to `limit`, and does not count the rest.",
    };
  const page = Page.safeParse(content).data;
  if (!page) return undefined;
  const total = page.count ?? undefined;
  const startsLate = pagesSoFar === 1 && Number(url.searchParams.get("start")) > 1;
  const doubt = startsLate ? "It leaves out any ids below `start`. Use start=0 to get every row." : undefined;
  if (page.next === null) return { state: "last", total, doubt };
  // Behind a proxy, the scheme and host in `next` are often wrong.
  const next = new URL(url);
  next.search = URL.parse(page.next, url.href)?.search ?? "";
  return { state: "more", next: [{ url: next }], isTrusted: movesOn(url, next), total, doubt };
}
