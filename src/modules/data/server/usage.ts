import { partition } from "es-toolkit";
import type { ToolContext } from "../../../core/engine/tool.ts";
import type { Toolkit } from "../../../core/engine/toolkit.ts";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import type { TableUsage } from "../contract/usage.ts";
import { listTables, splitName } from "./catalogue.ts";

/**
 * The boards that query a table, given by its full name, or nothing if none does. With `isOverheard`, the actor's own
 * private ones are only counted too.
 */
export async function usageOf(
  workspace: Workspace,
  toolkit: Toolkit,
  name: string,
  isOverheard = false,
): Promise<TableUsage | undefined> {
  const { schema, table } = splitName(name);
  const holders = await toolkit.savedQueries(workspace, table);
  if (holders.length === 0) return undefined;
  const read = await inSandbox(workspace, "the boards' queries", () =>
    workspace.sandbox.tablesRead(holders.map(({ queries }) => queries)),
  );
  // A name with no schema means the table of that name in the first schema that has one.
  const first = (await listTables(workspace)).find((each) => splitName(each.name).table === table);
  const implied = splitName(first?.name ?? name).schema;
  const users = holders.filter((_, at) =>
    read[at]?.some((each) => each.table === table && (each.schema ?? implied) === schema),
  );
  if (users.length === 0) return undefined;
  const [named, counted] = partition(
    users,
    ({ audience }) => audience === "team" || (audience === "actor" && !isOverheard),
  );
  return { boards: named.map(({ id, title }) => ({ id, title })), private_boards: counted.length };
}

/** For a tool, whose words reach everyone who reads its thread. */
export const usageInRun = async (context: ToolContext, name: string): Promise<TableUsage | undefined> =>
  usageOf(context, context.toolkit, name, await context.threads.hasOtherReaders());
