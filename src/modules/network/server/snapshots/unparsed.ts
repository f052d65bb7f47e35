// What could not be parsed, and trying again once there is a parser.
import { eq } from "drizzle-orm";
import { uniq } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { withoutFingerprints } from "../../../../shared/secrets/placeholder.ts";
import type { Capture, Unparsed } from "../../contract/network.ts";
import { normalisePlatform } from "../../contract/network-names.ts";
import { interpret } from "./interpret.ts";
import { captures } from "./postgres-schema.ts";
import { fillSampleTables } from "./sample.ts";
import { newestCaptures, type StoredCapture } from "./store.ts";
import { fillTables } from "./tables.ts";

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
const isParsable = ({ kind, status, command }: Pick<ParsedCapture, "kind" | "status" | "command">): boolean =>
  kind !== "config" &&
  ["parsed", "partial", "no_parser", "failed"].includes(status) &&
  !command.includes("|");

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

/** Parses each device's newest outputs again, with the parsers that there are now, and refills the tables. */
export async function reparse(workspace: Workspace): Promise<void> {
  const { db } = workspace;
  const stored = (await newestCaptures(workspace, [], ["text"])).filter(isParsable);
  const fresh = await interpret(workspace, stored);
  const which = ({ snapshot_id, position }: Pick<StoredCapture, "snapshot_id" | "position">) =>
    db.own(captures, eq(captures.snapshot_id, snapshot_id), eq(captures.position, position));

  const [first, ...rest] = stored.flatMap((capture, at) => {
    const { device, platform, text, ...verdict } = fresh[at] ?? capture;
    const update = db.pg.update(captures).set(verdict).where(which(capture));
    if (verdict.command === capture.command) return [update];
    // A new parser knows the command's full name. Earlier captures take it too, to stay comparable.
    const sameCommand = db.own(
      captures,
      eq(captures.platform, platform),
      eq(captures.command, capture.command),
    );
    return [update, db.pg.update(captures).set({ command: verdict.command }).where(sameCommand)];
  });
  if (first) await db.pg.batch([first, ...rest]);

  for (const source of uniq(stored.map((capture) => capture.source)))
    await (source === "sample" ? fillSampleTables(workspace) : fillTables(workspace, source));
}
