import { implement } from "../../../core/http/route.ts";
import { readBytes } from "../../../core/platform/bytes.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { onePage } from "../../../shared/common.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { PARSER_ROUTES } from "../contract/routes.ts";
import { importParsers, saveParser } from "./parsers/add.ts";
import { accepted, tryTemplate } from "./parsers/parse.ts";
import { listParsers, removeImported, removeParser, requireParser } from "./parsers/store.ts";
import { reparse } from "./snapshots/unparsed.ts";

/** Stored output is parsed again whenever the parsers change. */
async function changing<T>(workspace: Workspace, change: Promise<T>): Promise<T> {
  const result = await change;
  await reparse(workspace);
  return result;
}

export const parserRoutes = implement(PARSER_ROUTES, {
  listParsers: async (c) => onePage(await listParsers(c.workspace)),

  saveParser: (c) => changing(c.workspace, saveParser(c.workspace, c.body)),

  testParser: async ({ workspace, body: { template, text, explain } }) => {
    const [trial] = (await tryTemplate(workspace, template, [text])).map(accepted);
    const { rows = [], unmatched, unmatched_count, mixed_at } = trial ?? {};
    return explain ? { rows, unmatched, unmatched_count, mixed_at } : { rows };
  },

  importParsers: async (c) =>
    changing(c.workspace, importParsers(c.workspace, await readBytes(c.request, LIMITS.fileBytes))),

  deleteImportedParsers: async (c) => ({ removed: await changing(c.workspace, removeImported(c.workspace)) }),

  getParser: (c) => requireParser(c.workspace, c.params.parser_id),

  deleteParser: (c) => changing(c.workspace, removeParser(c.workspace, c.params.parser_id)),
});
