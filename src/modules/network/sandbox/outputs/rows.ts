// Normalises the values in a parser's standard rows, which each platform spells differently.
import type { Cell } from "../../../../shared/tables.ts";
import type { Fields } from "../../contract/network.ts";
import { normaliseInterface } from "../../contract/network-names.ts";

export type Row = Record<string, Cell>;

export function textOf(value: unknown): string | null {
  return (Array.isArray(value) ? value.join(", ") : String(value ?? "")).trim() || null;
}

function countOf(value: unknown): number | null {
  const text = textOf(value) ?? "";
  return /^\d+$/.test(text) ? Number(text) : null;
}

const upOrDown = (status: string): string =>
  /^(up|connected|trunking|monitoring)/i.test(status) ? "up" : "down";

export function interfaceRow(fields: Fields): Row {
  const [link, protocol] = [textOf(fields.link_status), textOf(fields.protocol_status)];
  // Huawei's brief listings say `*down`, H3C's `ADM`, and Junos's `down` in the column before the link's state.
  const isShut = /^(?:adm|\*down|disabled|down\W*admin|down\s+(?:up|down)$)/i.test(link ?? "");
  return {
    interface: normaliseInterface(textOf(fields.interface) ?? ""),
    link_status: isShut ? "admin_down" : link && upOrDown(link),
    protocol_status: protocol && upOrDown(protocol),
    description: textOf(fields.description),
    ip_address: textOf(fields.ip_address),
    mtu: countOf(fields.mtu),
    input_errors: countOf(fields.input_errors),
    crc_errors: countOf(fields.crc_errors),
    output_errors: countOf(fields.output_errors),
  };
}

/** `Idle (Admin)`, `Idle(Admin)` or `Shut (Admin)`. Any other cause, as in `Shut (PfxCt)`, is a fault. */
const SHUT_PEER = /\(\s*admin/i;

export function sessionRow(fields: Fields): Row {
  const state = textOf(fields.state);
  const prefixes = countOf(fields.prefixes_received);
  // A session that is up often shows its count of prefixes where its state would be.
  const isUp = state ? /^estab/i.test(state) : prefixes !== null;
  return {
    vrf: textOf(fields.vrf) ?? "default",
    neighbor: textOf(fields.neighbor),
    remote_as: textOf(fields.remote_as),
    local_as: textOf(fields.local_as),
    state: isUp ? "Established" : SHUT_PEER.test(state ?? "") ? "Idle (Admin)" : state,
    prefixes_received: prefixes,
    uptime: textOf(fields.uptime),
  };
}

/** Junos reports a neighbour on unit 0 of the port. */
const portOf = (value: unknown): string =>
  normaliseInterface(textOf(value) ?? "").replace(/^([a-z]{2,3}-[\d/:]+)\.0$/, "$1");

export const neighborRow = (fields: Fields): { port: string; neighbor: string; neighbor_port: string } => ({
  port: portOf(fields.local_interface),
  neighbor: textOf(fields.neighbor) ?? textOf(fields.neighbor_ip) ?? "",
  neighbor_port: portOf(fields.neighbor_interface),
});

export const versionRow = (fields: Fields): Row => ({
  model: textOf(fields.model),
  os_version: textOf(fields.os_version),
  serial: textOf(fields.serial),
  // Comware runs on H3C's devices and on HPE's.
  ...(fields.vendor ? { vendor: textOf(fields.vendor) } : {}),
});
