// A capture's topic is what it describes. Several commands may share a topic, and then the newest capture wins.
import { portCommand } from "./device-commands.ts";
import type { Capture } from "./network.ts";
import { portKey } from "./network-names.ts";

/** Either may be `all`. */
export interface BgpScope {
  family: string;
  vrf: string;
}

/** What a BGP summary covers, by its command in full. */
export const bgpScopeOf = (command: string): BgpScope => ({
  family:
    /\bbgp (\S+) (?:unicast )?summary/.exec(command)?.[1] ??
    / (ipv6|evpn|vpnv[46])\b/.exec(command)?.[1] ??
    "ipv4",
  vrf: / (?:vrf|vpn-instance) (\S+)/.exec(command)?.[1] ?? (/ all peer$/.test(command) ? "all" : "default"),
});

/** Whether a command lists one line for each interface, and so has less detail than the full listing. */
export const isBrief = ({ command }: Pick<Capture, "command">): boolean =>
  / (?:brief|status|descriptions?|terse)\b/.test(command);

/** The same for commands that list the same things, such as `show ip bgp summary` and `show bgp summary`. */
export function topicOf({ kind, command }: Pick<Capture, "kind" | "command">): string {
  if (kind === "bgp") return JSON.stringify(bgpScopeOf(command));
  if (kind === "neighbors") return command.replace(/ (detail|brief|list|verbose)$/, "");
  if (kind !== "interfaces") return command;
  const { listing = command, port } = portCommand(command) ?? {};
  const topic = listing.replace(/ (detail|extensive)$/, "");
  return port ? `${topic} ${portKey(port)}` : topic;
}
