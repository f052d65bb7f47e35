// Gives each output its command's full name, its kind and its rows, or the reason why it has none.

import { storableText } from "../../../../core/platform/database.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { withoutFingerprints } from "../../../../shared/secrets/placeholder.ts";
import type { Capture, CaptureKind, Output } from "../../contract/network.ts";
import type { ParseOutcome } from "../../contract/parsers.ts";
import { parseOutputs } from "../parsers/parse.ts";

export type Interpreted = Omit<Capture, "collected_at"> & { text: string };

type Verdict = Omit<Interpreted, "device" | "platform" | "text">;

const CONFIGS: [command: string, spellings: RegExp][] = [
  ["show running-config", /^sh(ow?)?[ -]run[a-z]*([ -]c[a-z]*)?$/],
  ["show startup-config", /^sh(ow?)?[ -]start[a-z]*([ -]c[a-z]*)?$/],
  ["show configuration", /^sh(ow?)?[ -]conf[a-z]*$/],
  ["show configuration | display set", /^sh(ow?)?[ -]conf[a-z]*( \|)?[ -]disp[a-z]*[ -]set$/],
  ["display current-configuration", /^di[a-z]*[ -]cu[a-z]*([ -]conf[a-z]*|-[a-z]*)?$/],
  ["display saved-configuration", /^di[a-z]*[ -]sa(v[a-z]*)?([ -]conf[a-z]*|-[a-z]*)?$/],
];

/** For a command that gave no rows to tell its kind by. */
const KINDS: [CaptureKind, RegExp][] = [
  ["version", /^(show|display) version$/],
  [
    "interfaces",
    /^(show|display) (interfaces?( (extensive|detail|brief|status|descriptions?|terse))?|ip interface brief)$/,
  ],
  ["neighbors", /^show (lldp|cdp) neighbors( detail)?$|^display lldp neighbor\S*( brief| list| verbose)?$/],
  [
    "bgp",
    /^show (ip )?bgp( [\w ]+)? summary( vrf all)?$|^display bgp( \w+){0,2} peer( ipv[46]( unicast)?)?$/,
  ],
];

const configOf = (command: string): string | undefined =>
  CONFIGS.find(([, spellings]) => spellings.test(command))?.[0];

/** Filtered output is not parsed, since the rows that the filter dropped would look as if they had gone. */
export const isFiltered = (command: string): boolean => command.includes("|");

function verdictOn({ command: typed, text, refusal }: Output, outcome: ParseOutcome | undefined): Verdict {
  const config = configOf(typed);
  const command = config ?? outcome?.command ?? typed;
  const kind = config ? "config" : (KINDS.find(([, pattern]) => pattern.test(command))?.[0] ?? "other");
  const unread = (status: Verdict["status"], reason: string): Verdict => ({
    command,
    kind,
    status,
    reason: storableText(reason),
    parsed: null,
  });
  if (refusal) return unread(refusal.status, refusal.reason);
  // A device with no neighbours or sessions may print nothing at all.
  if (text === "" && kind !== "neighbors" && kind !== "bgp") return unread("failed", "The output is empty.");
  if (config) return { command, kind, status: "parsed", reason: null, parsed: null };
  if (!outcome) return unread("failed", "Filtered output is kept but not parsed. Capture the whole command.");
  if (outcome.status === "no_parser") return unread("no_parser", "There is no parser for this command.");
  if (outcome.status === "failed") return unread("failed", outcome.reason);
  const { rows, standard, warning, loss } = outcome;
  const fallback = warning && `The team's parser failed, so the built-in one was used. ${warning}`;
  return {
    command,
    kind: standard?.kind ?? "other",
    status: loss ? "partial" : "parsed",
    reason: storableText([loss, fallback].filter(Boolean).join(" ")) || null,
    parsed: { columns: Object.keys(rows[0] ?? {}), rows, standard: standard?.rows ?? [] },
  };
}

/** One result for each output, in order. */
export async function interpret(workspace: Workspace, outputs: Output[]): Promise<Interpreted[]> {
  const parsable = outputs.filter(({ command }) => !configOf(command) && !isFiltered(command));
  const outcomes = await parseOutputs(
    workspace,
    parsable.map(({ device, platform, command, text }) => ({
      hostname: device,
      platform,
      command,
      text: withoutFingerprints(text),
    })),
  );
  const outcomeOf = new Map(parsable.map((output, at) => [output, outcomes[at]]));
  return outputs.map((output) => ({
    device: output.device,
    platform: output.platform,
    text: output.text,
    ...verdictOn(output, outcomeOf.get(output)),
  }));
}
