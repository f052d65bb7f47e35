import { uniqBy } from "es-toolkit";
import { storableText } from "../../../../core/platform/database.ts";
import { newId } from "../../../../core/platform/ids.ts";
import { inSandbox } from "../../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { clip } from "../../../../shared/text.ts";
import type { ImportedSnapshot, Skipped, SnapshotImport } from "../../contract/network.ts";
import { type Interpreted, interpret } from "./interpret.ts";
import { hasSample } from "./sample.ts";
import { fingerprintKey, pruneCaptures, removeSnapshot, storeSnapshot } from "./store.ts";
import { fillTables, inventoryDevices } from "./tables.ts";
import { groupUnparsed } from "./unparsed.ts";

/** A collector's clock may run a little fast. */
const CLOCK_SLACK_MS = 10 * 60_000;

const REASONS_SHOWN = 3;

function collectionTime(stated: string | undefined): Date {
  const time = stated ? new Date(stated) : new Date();
  if (time.getTime() > Date.now() + CLOCK_SLACK_MS)
    throw new ApiError("invalid_request", `${stated} is in the future, so it would hide every later import.`);
  if (time.getTime() < 0) throw new ApiError("invalid_request", `${stated} is too long ago. Check its year.`);
  return time;
}

function nothingToImport(skipped: Skipped[]): ApiError {
  const reasons = uniqBy(skipped, ({ reason }) => reason)
    .slice(0, REASONS_SHOWN)
    .map(({ name, reason }) => `${name}: ${reason}`);
  return new ApiError(
    "invalid_request",
    `Nothing was imported. ${reasons.join(" ") || "There is no device output in it."}`,
  );
}

/** Of a command that was run twice, the last run that could be read. */
function lastOfEach(outputs: Interpreted[]): Interpreted[] {
  const runs = Map.groupBy(outputs, ({ device, command }) => `${device}\n${command}`);
  return [...runs.values()].flatMap(
    (own) => own.findLast(({ parsed, status }) => parsed || status === "parsed") ?? own.slice(-1),
  );
}

/** Stores a zip or a log as one snapshot, and brings the tables up to date. All or nothing. */
export async function importSnapshot(
  workspace: Workspace,
  open: () => Promise<ReadableStream<Uint8Array>>,
  { filename, label, collected_at: stated, ...hints }: SnapshotImport,
): Promise<ImportedSnapshot> {
  const collected_at = collectionTime(stated);
  const [known, key] = await Promise.all([inventoryDevices(workspace), fingerprintKey(workspace)]);
  const { outputs, skipped, secrets } = await inSandbox(workspace, "this output", async () =>
    workspace.sandbox.readOutputs({ ...hints, filename, known, fingerprintKey: key, bytes: await open() }),
  );
  if (outputs.length === 0) throw nothingToImport(skipped);

  const captured = lastOfEach(await interpret(workspace, outputs));
  const snapshot = await storeSnapshot(
    workspace,
    {
      id: newId(),
      label: label ?? storableText(clip(filename?.split("/").at(-1) || "Pasted text", 200)),
      source: "import",
      collected_at,
    },
    captured,
  );
  const { written } = await fillTables(workspace, "import").catch(async (error: unknown) => {
    await removeSnapshot(workspace, snapshot);
    throw error;
  });
  await pruneCaptures(workspace);
  return {
    snapshot,
    parsed: captured.filter(({ status }) => status === "parsed").length,
    secrets_removed: secrets,
    unparsed: groupUnparsed(captured),
    skipped,
    tables: written,
    sample_loaded: await hasSample(workspace),
  };
}
