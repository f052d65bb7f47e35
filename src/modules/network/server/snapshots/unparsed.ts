// Lists the stored output that could not be parsed.

import { eq } from "drizzle-orm";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { withoutFingerprints } from "../../../../shared/secrets/placeholder.ts";
import type { Capture, Unparsed } from "../../contract/network.ts";
import { normalisePlatform } from "../../contract/network-names.ts";
import { isFiltered } from "./interpret.ts";
import { captures } from "./postgres-schema.ts";
import { newestCaptures } from "./store.ts";

type ParsedCapture = Omit<Capture, "parsed" | "collected_at">;

export function groupUnparsed(outcomes: ParsedCapture[]): Unparsed[] {
  const groups = new Map<string, Unparsed>();
  for (const { device, platform, command, status, reason } of outcomes) {
    if (status === "parsed" && !reason) continue;
    const key = JSON.stringify([platform, command, reason]);
    const group = groups.get(key) ?? { platform, command, status, reason: reason ?? "", devices: [] };
    groups.set(key, group);
    if (!group.devices.includes(device)) group.devices.push(device);
  }
  return [...groups.values()];
}

/** Each device's newest captures that gave no rows, or on which the team's own parser failed. */
export const listUnparsed = async (workspace: Workspace): Promise<Unparsed[]> =>
  groupUnparsed(await newestCaptures(workspace, []));

/** Whether a parser could read it: it is the whole output of a command, and no configuration. */
export const isParsable = ({
  kind,
  status,
  command,
}: Pick<ParsedCapture, "kind" | "status" | "command">): boolean =>
  kind !== "config" && ["parsed", "partial", "no_parser", "failed"].includes(status) && !isFiltered(command);

/** The commands for which a parser is missing or fails. */
export async function unparsedCommands(workspace: Workspace): Promise<Unparsed[]> {
  return groupUnparsed((await newestCaptures(workspace, [])).filter(isParsable));
}

/** Each device's newest output of a command, spelt as `unparsedCommands` spells it. */
export async function outputsOf(
  workspace: Workspace,
  platform: string,
  command: string,
): Promise<{ device: string; text: string }[]> {
  const spelt = command.toLowerCase().replace(/\s+/g, " ").trim();
  const found = await newestCaptures(
    workspace,
    [eq(captures.platform, normalisePlatform(platform)), eq(captures.command, spelt)],
    ["text"],
  );
  return found.filter(isParsable).map(({ device, text }) => ({ device, text: withoutFingerprints(text) }));
}
