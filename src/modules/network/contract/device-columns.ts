// An inventory is usually a spreadsheet, or another tool's export, with its own words for the columns.
import { ApiError } from "../../../shared/errors.ts";
import { DEVICE_FIELDS } from "./network.ts";

const ALSO_CALLED: Record<string, RegExp> = {
  hostname: /^(name|host|device|devicename|sysname|主机名|设备名称?)$/,
  ip_address:
    /^((mgmt|management|primary|device|host)?ip(v4|4)?(addr|address)?|(mgmt|management)address|(管理)?ip(地址)?|管理地址)$/,
  platform: /^(os|networkos|平台)$/,
  vendor: /^(manufacturer|厂商)$/,
  os_version: /^((software|sw|firmware)version)$/,
  role: /^(devicerole|角色)$/,
  site: /^(sitename|站点)$/,
  model: /^(型号)$/,
  serial: /^(serial(number|no)|sn|序列号)$/,
};

const bare = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** The headers that may mean a column of `netops.devices`. Its own name, in any spacing, beats its synonyms. */
export function headersFor(field: string, headers: string[]): string[] {
  const spelt = headers.filter((header) => bare(header) === bare(field));
  return spelt.length > 0 ? spelt : headers.filter((header) => ALSO_CALLED[field]?.test(bare(header)));
}

/** The headers, with the standard name in place of each that means one. */
export function deviceColumns(headers: string[]): string[] {
  const renamed = new Map<string, string>();
  for (const field of DEVICE_FIELDS) {
    if (headers.some((header) => header.toLowerCase() === field)) continue;
    const [only, another] = headersFor(field, headers);
    if (another)
      throw new ApiError(
        "invalid_request",
        `Both "${only}" and "${another}" could be a device's ${field}. Name one of them ${field}.`,
      );
    if (only) renamed.set(only, field);
  }
  return headers.map((header) => renamed.get(header) ?? header);
}
