import { implement } from "../../../core/http/route.ts";
import { readBytes } from "../../../core/platform/bytes.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { onePage } from "../../../shared/common.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { PARSER_ROUTES } from "../contract/routes.ts";
import { importParsers, saveParser } from "./parsers/add.ts";
import { testParser } from "./parsers/parse.ts";
import { listParsers, removeImported, removeParser, requireParser } from "./parsers/store.ts";
import { reparse } from "./snapshots/reparse.ts";

/** Stored output is parsed again whenever the parsers change. */
async function thenReparse<T>(workspace: Workspace, change: Promise<T>): Promise<T> {
  const result = await change;
  await reparse(workspace);
  return result;
}

export const parserRoutes = implement(PARSER_ROUTES, {
  listParsers: async (c) => onePage(await listParsers(c.workspace)),

  saveParser: (c) => thenReparse(c.workspace, saveParser(c.workspace, c.body)),

  testParser: (c) => testParser(c.workspace, c.body),
  importParsers: async (c) =>
    thenReparse(c.workspace, importParsers(c.workspace, await readBytes(c.request, LIMITS.fileBytes))),

  deleteImportedParsers: async (c) => ({
    removed: await thenReparse(c.workspace, removeImported(c.workspace)),
  }),

  getParser: (c) => requireParser(c.workspace, c.params.parser_id),

  deleteParser: (c) => thenReparse(c.workspace, removeParser(c.workspace, c.params.parser_id)),
});
