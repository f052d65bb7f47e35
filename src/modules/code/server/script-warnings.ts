// What a person should check before running a script that a model wrote.
import ipaddr from "ipaddr.js";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { isApiError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { runQuery } from "../../data/server/index.ts";

const SHOWN = 20;

const IPV4 = /(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?:\/\d{1,2}\b)?(?!\w|\.\d)/g;
const IPV6 = /(?<![\w:])[0-9a-f]{4}:[0-9a-f:]{2,34}(?:\/\d{1,3}\b)?(?![\w:])/gi;

/** A host address in canonical form. Undefined for a mask, a network, or a loopback or multicast address. */
function hostAddress(text: string): string | undefined {
  const [bare = "", prefix] = text.trim().split("/");
  if (!ipaddr.isValid(bare)) return undefined;
  const address = ipaddr.parse(bare);
  const family = address.kind() === "ipv4" ? ipaddr.IPv4 : ipaddr.IPv6;
  const isNetwork =
    !["32", "128"].includes(prefix ?? "") &&
    ipaddr.isValidCIDR(text) &&
    family.networkAddressFromCIDR(text).toString() === address.toString();
  const isSpecial =
    bare.startsWith("255.") || ["unspecified", "loopback", "multicast"].includes(address.range());
  return isNetwork || isSpecial ? undefined : address.toString();
}

async function inventoryAddresses(workspace: Workspace): Promise<Set<string | undefined> | undefined> {
  try {
    const { rows } = await runQuery(
      workspace,
      "SELECT DISTINCT ip_address FROM netops.devices",
      LIMITS.resultRows,
    );
    return new Set(rows.map(([address]) => hostAddress(String(address).split("/")[0] ?? "")));
  } catch (error) {
    if (isApiError(error) && error.code === "sql_error") return undefined;
    throw error;
  }
}

export async function addressWarnings(workspace: Workspace, code: string): Promise<string[]> {
  const found = [IPV4, IPV6].flatMap((pattern) => code.match(pattern) ?? []);
  const addresses = [...new Set(found.flatMap((text) => hostAddress(text) ?? []))];
  if (addresses.length === 0) return [];
  const inventory = await inventoryAddresses(workspace);
  if (!inventory)
    return ["The script's addresses were not checked, as there is no netops.devices with an ip_address."];
  const unlisted = addresses.filter((address) => !inventory.has(address));
  if (unlisted.length === 0) return [];
  const more = unlisted.length > SHOWN ? ` and ${unlisted.length - SHOWN} more` : "";
  return [`Not in the inventory (netops.devices): ${unlisted.slice(0, SHOWN).join(", ")}${more}.`];
}

const SECRET_NAME = "(?:password|passwd|(?<![a-z])pass|sshpass|secret|token|api_?key)";

/** A value that is written out, and not a variable, a placeholder or nothing. */
const QUOTED = String.raw`["'][^"'$\x60{<\s][^"']{0,200}["']`;
const BARE = String.raw`[^"'$\x60{<(\s][^\s(\[]{0,200}(?:\s|$)`;

const ANYWHERE = [
  // A colon counts only after a quoted key, so that a prompt such as "Password: " does not.
  new RegExp(String.raw`${SECRET_NAME}(?:["']\]?\s{0,4}[=:]|\s{0,4}=)\s{0,4}${QUOTED}`, "i"),
  new RegExp(String.raw`(?:sshpass\s{1,4}-p\s{0,4}|--password[= ])(?:${QUOTED}|${BARE})`),
  /\s(?:-u|--user)\s{1,4}["']?[\w$]{1,64}:[^"'$`{\s]/,
  /:\/\/[^\s/:@]{1,64}:[^\s/@${]{1,200}@/,
  /\bBearer [\w.-]{12}/,
];

/** In Python a bare word after `=` is a variable. In the shell it is the value. */
const IN_SHELL = [
  new RegExp(`${SECRET_NAME}=${BARE}`, "i"),
  new RegExp(String.raw`\$\{\w{0,40}${SECRET_NAME}:[-=][^$}]`, "i"),
];

/** Names the lines and never the values, since warnings are shown and stored. */
export function passwordWarnings(code: string, isShell: boolean): string[] {
  const patterns = isShell ? [...ANYWHERE, ...IN_SHELL] : ANYWHERE;
  return code
    .split("\n")
    .flatMap((line, index) => (patterns.some((pattern) => pattern.test(line)) ? [index + 1] : []))
    .slice(0, SHOWN)
    .map((line) => `Line ${line} seems to hold a password or a key. Read it from the environment instead.`);
}
