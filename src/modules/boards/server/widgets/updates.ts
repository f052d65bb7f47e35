import { uniq } from "es-toolkit";
import pMap from "p-map";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { Widget } from "../../contract/boards.ts";
import { splitType } from "../../contract/custom-widgets.ts";
import { isBuiltinType } from "../../contract/widgets.ts";
import { findCustomKind } from "./library.ts";

const LOOKUPS_AT_ONCE = 6;

/** The custom widgets that have a newer version among the actor's own or in the marketplace. */
export async function updatesFor(
  workspace: Workspace,
  widgets: Widget[],
): Promise<{ widget_id: string; type: string; newest: string }[]> {
  const custom = widgets.filter(({ type }) => !isBuiltinType(type));
  const found = await pMap(
    uniq(custom.map(({ type }) => splitType(type).id)),
    async (id) => [id, (await findCustomKind(workspace, id, false))?.type] as const,
    { concurrency: LOOKUPS_AT_ONCE },
  );
  const newestOf = new Map(found);
  const versionOf = (type: string): number => splitType(type).version ?? 0;
  return custom.flatMap(({ id, type }) => {
    const newest = newestOf.get(splitType(type).id);
    return newest && versionOf(newest) > versionOf(type) ? { widget_id: id, type, newest } : [];
  });
}
