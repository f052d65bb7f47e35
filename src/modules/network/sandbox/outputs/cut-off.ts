// Detects a capture that is cut off. Otherwise its missing part would look as if it had gone from the device.
import type { Output } from "../../contract/network.ts";
import { withoutNoise } from "../../contract/terminal-noise.ts";
import type { Ending } from "./split.ts";

type Captured = Omit<Output, "device" | "refusal"> & { ending: Ending };

const CONFIG = /^sh\w*[ -](?:run|start|conf)\w*(?:[ -]c\w*)?$/;
const BGP_SUMMARY = /^sh\w* (?:\S+ )?bgp (?:\S+ ){0,2}su\w*(?: vrf \S+)?$/;
const NEIGHBORS = /^sh\w* (?:cdp|lldp) n\w*(?: d\w*)?$|^di\w* ll\w* n\S*(?: [blv]\w*)?$/;
const DISPLAYED_CONFIG = /^di\w*[ -](?:cu|sav)[\w-]*(?: configuration)?$/;
const DISPLAYED_PEERS = /^di\w* bgp (?:\S+ ){0,3}pe?e?r?(?: ipv[46](?: u\w*)?)?$/;

const ADDRESS = String.raw`(?:\d{1,3}(?:\.\d{1,3}){3}|(?:[\da-f]{1,4}:){1,6}:[\da-f:.]{0,40}|(?:[\da-f]{1,4}:){7}[\da-f]+)(?!\S*,)`;
const PEER = new RegExp(`(?<!identifier)(?:^|[ *])${ADDRESS}`, "gim");
const PEER_ROW = new RegExp(`^[ *]{0,4}${ADDRESS}`, "i");
const PORT = /[a-z]{2}[ -]?\d/i;
const STATES_NONE = /\bPeers: 0\b|\bconfig peers 0\b|\bentries displayed ?: 0\b/;

/** The fewest columns in a whole row of a BGP summary. */
const PEER_COLUMNS: Record<string, number> = {
  cisco_ios: 10,
  cisco_nxos: 10,
  arista_eos: 9,
  juniper_junos: 8,
};

const SILENT_ON_NONE = ["juniper_junos", "huawei_vrp", "hp_comware"];

const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

function configFault({ platform, text, ending }: Captured): string | undefined {
  if (platform === "juniper_junos")
    return countOf(text, /\{(?: ##.*)?$/gm) > countOf(text, /^ *\}/gm)
      ? "a brace is never closed"
      : undefined;
  if (!["cisco_ios", "arista_eos"].includes(platform) || /^end$/m.test(text)) return undefined;
  const isAsPrinted = /^(?:Building configuration|Current configuration|! Command: )/m.test(text);
  return ending === "open" || isAsPrinted ? "it lacks the last line, `end`" : undefined;
}

function summaryFault({ platform, text, ending }: Captured): string | undefined {
  const peers = countOf(text, PEER);
  // With no peers, IOS prints nothing, and the others print a heading.
  const isHowNoneLooks = ending === "prompt" && (platform === "cisco_ios") === (text === "");
  if (peers === 0) return isHowNoneLooks ? undefined : "it lists no peer";
  const stated = Number(/^Groups: \d+ Peers: (\d+)/m.exec(text)?.[1]);
  if (peers < stated) return "it lists fewer peers than it counts";
  const last = text.slice(text.lastIndexOf("\n") + 1);
  const isShort = PEER_ROW.test(last) && last.trim().split(/ +/).length < (PEER_COLUMNS[platform] ?? 0);
  return isShort ? "its last row is not whole" : undefined;
}

function displayedPeersFault({ text, ending }: Captured): string | undefined {
  const stated = /Total number of peers ?: (\d+)/.exec(text)?.[1];
  const peers = countOf(text, new RegExp(PEER_ROW, "gim"));
  if (peers < Number(stated)) return "it lists fewer peers than it counts";
  return peers === 0 && stated === undefined && ending !== "prompt" ? "it lists no peer" : undefined;
}

function neighborsFault({ platform, text, ending }: Captured): string | undefined {
  // With no neighbours, some print nothing, and the others a heading or a total.
  const isHowNoneLooks = ending === "prompt" && (text !== "" || SILENT_ON_NONE.includes(platform));
  return PORT.test(text) || isHowNoneLooks ? undefined : "it lists no neighbour";
}

function faultOf(output: Captured): string | undefined {
  const { command, text, ending } = output;
  if (ending === "pager") return "it ends at a paging mark";
  if (CONFIG.test(command)) return text ? configFault(output) : undefined;
  if (DISPLAYED_CONFIG.test(command))
    return text && ending === "open" && !/^ *return$/m.test(text)
      ? "it lacks the last line, `return`"
      : undefined;
  if (DISPLAYED_PEERS.test(command)) return displayedPeersFault(output);
  if (BGP_SUMMARY.test(command))
    return STATES_NONE.test(text) && !countOf(text, PEER) ? undefined : summaryFault(output);
  return NEIGHBORS.test(command) && !STATES_NONE.test(text) ? neighborsFault(output) : undefined;
}

export function cutOffIn(output: Captured): Output["refusal"] {
  const fault = faultOf({ ...output, text: withoutNoise(output.text).replace(/^\n+/, "").trimEnd() });
  if (!fault) return undefined;
  return {
    status: "cut_off",
    reason: `The output looks cut off: ${fault}. Capture it again with paging off, up to the next prompt.`,
  };
}
