import { eq } from "drizzle-orm";
import { uniq } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { interpret } from "./interpret.ts";
import { captures } from "./postgres-schema.ts";
import { fillSampleTables } from "./sample.ts";
import { newestCaptures, type StoredCapture } from "./store.ts";
import { fillTables } from "./tables.ts";
import { isParsable } from "./unparsed.ts";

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
