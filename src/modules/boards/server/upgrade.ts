// Upgrades boards that were stored before `aggregate`, units and placeholders. The migration only marks them as
// outdated, since YAML is parsed in the sandbox.

import { isEqual } from "es-toolkit";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import type { BoardDocument, Widget } from "../contract/boards.ts";
import type { WidgetChange } from "../contract/widget-change.ts";
import { isBuiltinType } from "../contract/widgets.ts";
import { unitOf } from "../shared/units.ts";
import { asLiteral } from "./data.ts";
import type { links, revisions } from "./postgres-schema.ts";

/** What each type did with several rows, unasked. */
const JOINED_BY = new Map([
  ["stat", "first"],
  ...["bar-chart", "line-chart", "area-chart", "pie-chart", "heatmap"].map((type) => [type, "sum"] as const),
]);

function upgradedWidget(widget: Widget): Widget {
  const { type, data, config } = widget;
  const aggregate = config.aggregate ?? JOINED_BY.get(type);
  // Every unit was text, and `bps` may have been basis points. A leading space keeps it text.
  const isNowScaled = isBuiltinType(type) && config.unit !== "%" && unitOf(config.unit) !== undefined;
  return {
    ...widget,
    // A request was sent as it was written, even a `{{site}}` on a board with the filter `site`.
    ...(data && { data: asLiteral(data) }),
    config: {
      ...config,
      ...(aggregate !== undefined && { aggregate }),
      ...(isNowScaled && { unit: ` ${config.unit}` }),
    },
  };
}

const upgraded = (document: BoardDocument): BoardDocument => ({
  ...document,
  nodes: document.nodes.map(upgradedWidget),
});

const changesTo = (widget: Widget, node: number): WidgetChange[] =>
  (["config", "data"] as const).flatMap((part) =>
    Object.entries(upgradedWidget(widget)[part] ?? {})
      .filter(([field, value]) => !isEqual(value, Reflect.get(widget[part] ?? {}, field)))
      .map(([field, value]) => ({ node, part, field, value })),
  );

export async function currentRevision(
  row: typeof revisions.$inferSelect,
  workspace: Workspace,
): Promise<typeof revisions.$inferSelect> {
  if (!row.outdated) return row;
  const changes = row.document.nodes.flatMap(changesTo);
  const yaml =
    changes.length > 0
      ? await inSandbox(workspace, "this board", () => workspace.sandbox.changeWidgets(row.yaml, changes))
      : row.yaml;
  return { ...row, yaml, document: upgraded(row.document), outdated: false };
}

export const currentLink = (link: typeof links.$inferSelect): typeof links.$inferSelect =>
  link.outdated ? { ...link, document: upgraded(link.document), outdated: false } : link;
