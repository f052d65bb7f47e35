// Several commands may describe the same thing, and then the newest of them is the one to believe.
import type { Capture } from "./network.ts";

/** Either may be `all`. */
export interface BgpScope {
  family: string;
  vrf: string;
}

/** What a BGP summary covers, by its command in full. */
export const bgpScopeOf = (command: string): BgpScope => ({
  family: /\bbgp (\S+) (?:unicast )?summary/.exec(command)?.[1] ?? (/ ipv6 /.test(command) ? "ipv6" : "ipv4"),
  vrf: / vrf (\S+)/.exec(command)?.[1] ?? "default",
});

/** The same for commands that list the same things, such as `show ip bgp summary` and `show bgp summary`. */
export function topicOf({ kind, command }: Pick<Capture, "kind" | "command">): string {
  if (kind === "bgp") return JSON.stringify(bgpScopeOf(command));
  return kind === "interfaces" || kind === "neighbors"
    ? command.replace(/ (detail|extensive)$/, "")
    : command;
}
