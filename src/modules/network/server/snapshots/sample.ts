import { eq } from "drizzle-orm";
import { idFromName } from "../../../../core/platform/ids.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { LAB_DEVICES } from "../sample-lab/devices.ts";
import { labOutputs } from "../sample-lab/output.ts";
import { type Interpreted, interpret } from "./interpret.ts";
import { snapshots } from "./postgres-schema.ts";
import { listSnapshots, removeSnapshot, storeSnapshot } from "./store.ts";
import { type Filled, fillTables, removeSampleRows } from "./tables.ts";

const HOUR_MS = 3600_000;

const isSample = eq(snapshots.source, "sample");

export const hasSample = async (workspace: Workspace): Promise<boolean> =>
  (await listSnapshots(workspace, 1, isSample)).length > 0;

export const fillSampleTables = (workspace: Workspace): Promise<Filled> =>
  fillTables(workspace, "sample", {
    listed: LAB_DEVICES.map(({ serial, ...device }) => ({ ...device, status: "active" })),
  });

export async function addSampleNetwork(workspace: Workspace): Promise<string[]> {
  const [yesterday, lately] = [new Date(Date.now() - 25 * HOUR_MS), new Date(Date.now() - HOUR_MS)];
  const faulty = await interpret(workspace, labOutputs(true, lately));
  // Only the newest captures fill the tables, so the earlier ones need no rows.
  const healthy = labOutputs(false, yesterday);
  const earlier = faulty.map((output, at) => ({ ...output, text: healthy[at]?.text ?? "", parsed: null }));
  const store = (label: string, collected_at: Date, outputs: Interpreted[]): Promise<unknown> =>
    storeSnapshot(workspace, { id: idFromName(label), label, source: "sample", collected_at }, outputs);
  await Promise.all([
    store("Sample lab, before the faults", yesterday, earlier),
    store("Sample lab", lately, faulty),
  ]);
  return (await fillSampleTables(workspace)).made;
}

/** Tables that hold nothing but the sample go with the other sample tables. */
export async function removeSampleNetwork(workspace: Workspace): Promise<string[]> {
  for (const snapshot of await listSnapshots(workspace, LIMITS.pageItems, isSample))
    await removeSnapshot(workspace, snapshot);
  return (await removeSampleRows(workspace)).written;
}
