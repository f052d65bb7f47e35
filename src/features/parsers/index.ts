import { z } from "zod";
import { type Route, route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { readBytes } from "../../core/platform/bytes.ts";
import type { Workspace } from "../../core/platform/workspace.ts";
import { onePage, pageOf } from "../../shared/common.ts";
import { LIMITS } from "../../shared/limits.ts";
import {
  NewParser,
  Parser,
  ParserImport,
  ParserSummary,
  TemplateTest,
  TestResult,
} from "../../shared/parsers.ts";
import { importParsers, saveParser } from "./add.ts";
import { accepted, tryTemplate } from "./parse.ts";
import { ownParsers } from "./postgres-schema.ts";
import { listParsers, removeImported, removeParser, requireParser } from "./store.ts";

export { findSaved, saveParser } from "./add.ts";
export { parseOutputs, tryTemplate } from "./parse.ts";

/** Brings whatever was parsed before into line with the parsers as they now are. */
type Reparse = (workspace: Workspace) => Promise<unknown>;

const one = {
  path: "/parsers/{parser_id}",
  params: z.object({ parser_id: z.string().regex(/^\P{Cc}{1,400}$/u) }),
};

function routesWith(reparse: Reparse): Route[] {
  async function changing<T>(workspace: Workspace, change: Promise<T>): Promise<T> {
    const result = await change;
    await reparse(workspace);
    return result;
  }
  return [
    route(
      {
        method: "get",
        path: "/parsers",
        summary: "List the parsers, in order of precedence",
        access: "viewer",
        reply: pageOf(ParserSummary),
      },
      async (c) => onePage(await listParsers(c.workspace)),
    ),
    route(
      {
        method: "post",
        path: "/parsers",
        summary: "Save a template as the parser for a command",
        access: "member",
        body: NewParser,
        reply: Parser,
      },
      (c) => changing(c.workspace, saveParser(c.workspace, c.body)),
    ),
    route(
      {
        method: "post",
        path: "/parsers/test",
        summary: "Try a TextFSM template on some text",
        access: "viewer",
        body: TemplateTest,
        reply: TestResult,
      },
      async ({ workspace, body: { template, text, explain } }) => {
        const [trial] = (await tryTemplate(workspace, template, [text])).map(accepted);
        const { rows = [], unmatched, unmatched_count, mixed_at } = trial ?? {};
        return explain ? { rows, unmatched, unmatched_count, mixed_at } : { rows };
      },
    ),
    route(
      {
        method: "post",
        path: "/parsers/imported",
        summary: "Import a zip of templates with their index",
        access: "member",
        takesFile: true,
        reply: ParserImport,
      },
      async (c) =>
        changing(c.workspace, importParsers(c.workspace, await readBytes(c.request, LIMITS.fileBytes))),
    ),
    route(
      {
        method: "delete",
        path: "/parsers/imported",
        summary: "Remove every imported parser",
        access: "member",
        reply: z.object({ removed: z.number() }),
      },
      async (c) => ({ removed: await changing(c.workspace, removeImported(c.workspace)) }),
    ),
    route(
      { ...one, method: "get", summary: "Get a parser with its templates", access: "viewer", reply: Parser },
      (c) => requireParser(c.workspace, c.params.parser_id),
    ),
    route({ ...one, method: "delete", summary: "Remove a parser", access: "member" }, (c) =>
      changing(c.workspace, removeParser(c.workspace, c.params.parser_id)),
    ),
  ];
}

export const parsers = (reparse: Reparse): Feature => ({
  name: "Parsers",
  routes: routesWith(reparse),
  tables: [{ table: ownParsers, key: [ownParsers.id] }],
});
