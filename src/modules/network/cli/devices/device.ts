import { isIP } from "node:net";
import { normalisePlatform } from "../../contract/network-names.ts";

/** A row of `netops.devices`, or of a connector's list. */
export type DeviceRow = Record<string, unknown>;

export interface Device {
  name: string;
  platform: string;
  /** The name or address that is passed to ssh. */
  host: string;
}

export interface DeviceProblem {
  device: string;
  reason: string;
}

/**
 * ssh puts the host into ProxyCommand, which a shell runs, so only characters that neither would interpret are
 * allowed.
 */
const HOST = /^[a-z\d][\w.-]{0,252}$/i;

/** A device's name is used as a folder name in the snapshot, so it must be a safe one. */
const NAME = /^[^./\\\p{Cc}][^/\\\p{Cc}]{0,99}$/u;

// An IPv6 address may end in `%zone`, which can be any text.
const isHost = (text: string): boolean => HOST.test(text) || (isIP(text) === 6 && !text.includes("%"));

export const cellOf = (row: DeviceRow, column: string): string => String(row[column] ?? "").trim();

export function deviceOf(row: DeviceRow, byName = false): Device | DeviceProblem {
  const name = cellOf(row, "hostname");
  const platform = normalisePlatform(cellOf(row, "platform"));
  const host = (!byName && cellOf(row, "ip_address").replace(/\/\d{1,3}$/, "")) || name;
  const refused = (reason: string): DeviceProblem => ({ device: name, reason });
  if (!NAME.test(name))
    return refused(
      "A hostname has 1 to 100 characters, with no slash, no control character and no dot at the start.",
    );
  if (!isHost(host)) return refused(`"${host}" is neither an IP address nor a plain host name.`);
  return platform ? { name, platform, host } : refused("It has no platform.");
}
