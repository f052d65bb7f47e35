// The migration of boards that were stored before `aggregate`, units and placeholders. SQL only marks them as outdated, since YAML is
// parsed in the sandbox. Each revision is rewritten in place when it is first read.

import { eq } from "drizzle-orm";
import { isEqual, mapValues } from "es-toolkit";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { withoutPlaceholders } from "../../services/server/index.ts";
import type { BoardDocument, PathEdit, WidgetData } from "../contract/boards.ts";
import type { ConfigChange } from "../contract/config-change.ts";
import { isBuiltinType } from "../contract/widgets.ts";
import { unitOf } from "../shared/units.ts";
import { TIME_NAMES } from "./data.ts";
import { type links, revisions } from "./postgres-schema.ts";

/** What each type did with several rows, unasked. */
const JOINED_BY = new Map([
  ["stat", "first"],
  ...["bar-chart", "line-chart", "area-chart", "pie-chart", "heatmap"].map((type) => [type, "sum"] as const),
]);

const changesTo = ({ nodes }: BoardDocument): ConfigChange[] =>
  nodes.flatMap(({ type, config: { aggregate, unit } }, node) => {
    const joinedBy = aggregate === undefined && JOINED_BY.get(type);
    // Every unit was text, and `bps` may have been basis points. A leading space keeps it text.
    const isNowScaled = isBuiltinType(type) && unit !== "%" && unitOf(unit);
    return [
      ...(joinedBy ? [{ node, option: "aggregate", value: joinedBy }] : []),
      ...(isNowScaled ? [{ node, option: "unit", value: ` ${unit}` }] : []),
    ];
  });

/** A request was sent as it was written, even a `{{site}}` on a board with the filter `site`. */
function literalData({ filters }: BoardDocument, data: WidgetData | undefined): WidgetData | undefined {
  const names = [...TIME_NAMES, ...filters.map(({ id }) => id)];
  const literal = <T>(given: T): T | string =>
    typeof given === "string" ? withoutPlaceholders(given, names) : given;
  return (
    data && {
      ...data,
      ...(data.path && { path: literal(data.path) }),
      ...(data.params && { params: mapValues(data.params, literal) }),
    }
  );
}

async function withLiteralData(workspace: Workspace, yaml: string, document: BoardDocument): Promise<string> {
  const edits = document.nodes.flatMap(({ data }, at): PathEdit[] => {
    const value = literalData(document, data);
    return isEqual(value, data) ? [] : [{ path: `nodes[${at}].data`, action: "set", value }];
  });
  if (edits.length === 0) return yaml;
  const outcome = await inSandbox(workspace, "this board", () => workspace.sandbox.editYaml(yaml, edits));
  return outcome.status === "read" ? outcome.yaml : yaml;
}

function upgraded(document: BoardDocument): BoardDocument {
  const nodes = document.nodes.map((widget) => ({
    ...widget,
    ...(widget.data && { data: literalData(document, widget.data) }),
    config: { ...widget.config },
  }));
  for (const { node, option, value } of changesTo(document))
    Object.assign(nodes[node]?.config ?? {}, { [option]: value });
  return { ...document, nodes };
}

export async function currentRevision(
  workspace: Workspace,
  row: typeof revisions.$inferSelect,
): Promise<typeof revisions.$inferSelect> {
  if (!row.outdated) return row;
  const { db, sandbox } = workspace;
  const changes = changesTo(row.document);
  const yaml =
    changes.length > 0
      ? await inSandbox(workspace, "this board", () => sandbox.changeConfigs(row.yaml, changes))
      : row.yaml;
  const current = {
    yaml: await withLiteralData(workspace, yaml, row.document),
    document: upgraded(row.document),
    outdated: false,
  };
  await db.pg
    .update(revisions)
    .set(current)
    .where(db.own(revisions, eq(revisions.board_id, row.board_id), eq(revisions.revision, row.revision)));
  return { ...row, ...current };
}

/** A link has no YAML, so its copy is not stored again until its owner updates it. */
export const currentLink = (link: typeof links.$inferSelect): typeof links.$inferSelect =>
  link.outdated ? { ...link, document: upgraded(link.document), outdated: false } : link;
