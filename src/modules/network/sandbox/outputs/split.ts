// Works out which device and command each part of a file belongs to.
import { dropRightWhile, dropWhile } from "es-toolkit";
import type { CaptureHints } from "../../contract/network.ts";
import { isAddress } from "../../contract/network-names.ts";
import { PAUSE, screenLines } from "../../contract/terminal-log.ts";

/** What follows an output: the next prompt, a paging mark that led no further, or nothing. */
export type Ending = "prompt" | "pager" | "open";

export interface Part {
  device: string | undefined;
  command: string | undefined;
  text: string;
  ending: Ending;
}

/** `R1#`, `sw1(config)# do` or `admin@mx1>`, and what was typed after it. */
const PROMPT =
  /^(?:[\w.-]{1,64}@)?(?:RP\/[\w/]{1,20}:)?(\w[\w.-]{0,99})(?:\([\w/-]{1,40}\))?[#>] *(?:do |run )?(.{0,200})$/;

const SHOWS = /^(?:sh|sho|show|di|dis|disp|displ|displa|display)[ _-]+\S/i;

const NAME = String.raw`([\p{L}\p{N}_][\p{L}\p{N}_.-]{0,99}?)`;

/** A firewall in a high-availability pair puts its role before its prompt. */
const PAIRED = "(?:(?:HRP|RBM)_[A-Z])?";

/** What Huawei and H3C add to the name in the view of an interface, a protocol and so on. */
const VIEW = String.raw`-(?:(?:Ten-|Twenty-|M-|Wlan-)?[A-Za-z\d]+/|(?:Eth-Trunk|Vlanif|Vlan-interface|vlan|LoopBack|Tunnel|Nve|(?:Bridge|Route)-Aggregation)\d|(?:ospf|ospfv3|isis|rip|ui|line|luser|acl|vpn-instance|port-group|ip-pool|zone)-|(?:bgp|aaa|mpls|diagnose|probe|if-range|route-policy|mst-region|wlan-view)(?=[\]-]))[^\]\s]{0,100}`;

/** `<hw1>`, `[~hw1]` or `[hw1-GigabitEthernet0/0/1]`, as Huawei and H3C write it. */
const BRACKETED_PROMPTS = [
  new RegExp(`^ ?${PAIRED}<${NAME}> *(.{0,200})$`, "u"),
  new RegExp(`^ ?${PAIRED}\\[[~*]?(?!edit\\])${NAME}(?:${VIEW})?\\] *(.{0,200})$`, "u"),
];

const promptIn = (line: string): RegExpExecArray | undefined =>
  [PROMPT, ...BRACKETED_PROMPTS].map((prompt) => prompt.exec(line)).find(Boolean) ?? undefined;

/** Junos prints this above each prompt. */
const ROUTING_ENGINE = /^\{(?:master|backup|primary|secondary|linecard)(?::\w+)?\}$/;

const CONFIG_FILE = /^(?:running[ _-]?config|config|configuration)$/i;
const CONFIG_HOSTNAME = /^(?:hostname|switchname|set system host-name| {4}host-name) "?([\w.-]+)"?;?$/m;
const SYSNAME = /^ ?sysname "?([\p{L}\p{N}_.-]+)"?$/mu;
const CONFIG_COMMAND = "show running-config";

const isBlank = (line: string): boolean => line === "" || ROUTING_ENGINE.test(line);

const trimmed = (lines: string[]): string[] => dropRightWhile(dropWhile(lines, isBlank), isBlank);

function outputIn(lines: string[], isBeforePrompt: boolean): Pick<Part, "text" | "ending"> {
  const text = trimmed(lines.filter((line) => line !== PAUSE)).join("\n");
  if (trimmed(lines).at(-1) === PAUSE) return { text, ending: "pager" };
  return { text, ending: isBeforePrompt ? "prompt" : "open" };
}

/** What a path such as `devices/R1/show_version.txt`, `R1/sh ver.log` or `R1_show_version.txt` says. */
function namesIn(path: string): { device?: string; command?: string; isLaidOut: boolean } {
  const [name = "", folder, above] = path.split("/").reverse();
  const stem = name.replace(/(\.(txt|log|raw|out|cfg|conf))+$/i, "");
  const isLaidOut = above?.toLowerCase() === "devices";
  if (CONFIG_FILE.test(stem)) return { device: folder, command: CONFIG_COMMAND, isLaidOut };
  if (isLaidOut || SHOWS.test(stem)) return { device: folder, command: stem, isLaidOut };
  const [, device, command] = /^(.{1,100}?)[ _.-]+((?:sh|show|display)[ _-].+)$/i.exec(stem) ?? [];
  return { device, command, isLaidOut };
}

/** `[dc1-bgp-rr]` is the device `dc1-bgp-rr`, and not the BGP view of `dc1`, if the log also has `<dc1-bgp-rr>`. */
function withWholeNames(prompts: (RegExpExecArray | undefined)[]): (string[] | undefined)[] {
  const plain = new Set(prompts.map((prompt) => /<(.*?)>/.exec(prompt?.[0] ?? "")?.[1]));
  return prompts.map((prompt) => {
    const words = /^[^<#>]*?\[[~*]?(.*?)\]/.exec(prompt?.[0] ?? "")?.[1]?.split("-") ?? [];
    const name = words.map((_, at) => words.slice(0, at + 1).join("-")).findLast((each) => plain.has(each));
    return prompt && name && name.length > (prompt[1]?.length ?? 0) ? prompt.with(1, name) : prompt;
  });
}

/** A line counts as a prompt only if its device runs a show command somewhere, since `r>` also starts a BGP route. */
function partsAtPrompts(lines: string[]): Part[] {
  const prompts = withWholeNames(lines.map(promptIn));
  const devices = new Set(prompts.flatMap((prompt) => (SHOWS.test(prompt?.[2] ?? "") ? [prompt?.[1]] : [])));
  const starts = prompts.flatMap((prompt, at) =>
    prompt && devices.has(prompt[1]) ? [{ at, device: prompt[1], command: prompt[2] ?? "" }] : [],
  );
  // A copy may begin just after its first prompt.
  const top = lines.findIndex((line) => !isBlank(line));
  if (starts[0] && starts[0].at > top) starts.unshift({ ...starts[0], at: top, command: lines[top] ?? "" });
  return starts.flatMap(({ at: start, device, command }, index) => {
    if (!SHOWS.test(command) || command.endsWith("?")) return [];
    const end = starts[index + 1]?.at;
    return [{ device, command, ...outputIn(lines.slice(start + 1, end), end !== undefined) }];
  });
}

/** Output that was copied without its first prompt may still have the command above it, or a prompt below. */
function wholeFile(lines: string[]): Part {
  const kept = trimmed(lines);
  const [, device, typed] = promptIn(kept.at(-1) ?? "") ?? [];
  if (typed === "") kept.pop();
  const command = SHOWS.test(kept[0] ?? "") ? kept.shift() : undefined;
  return { device: typed === "" ? device : undefined, command, ...outputIn(kept, typed === "") };
}

export function partsOf({ path, text }: TextFile, hints: CaptureHints): Part[] {
  const named = namesIn(path);
  const lines = screenLines(text);
  const prompted = partsAtPrompts(lines);
  // A prompt can truncate a long hostname, so the name of the device's folder is preferred.
  const folder = named.isLaidOut && !isAddress(named.device ?? "") ? named.device : undefined;
  if (new Set(prompted.map(({ device }) => device)).size > 1) return prompted;
  if (prompted.length > 0) return prompted.map((part) => ({ ...part, device: folder ?? part.device }));

  const part = wholeFile(lines);
  const configured = CONFIG_HOSTNAME.exec(part.text)?.[1];
  const sysname = SYSNAME.exec(part.text)?.[1];
  const config = sysname ? "display current-configuration" : configured && CONFIG_COMMAND;
  return [
    {
      device: folder ?? hints.device ?? part.device ?? configured ?? sysname ?? named.device,
      command: part.command ?? named.command ?? hints.command ?? config,
      text: part.text,
      ending: part.ending,
    },
  ];
}

export interface TextFile {
  path: string;
  text: string;
}
