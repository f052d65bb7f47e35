import { z } from "zod";
import { type MemberContext, type Route, route } from "../../core/http/route.ts";
import { limit, NumberCursor, onePage, pageOf, Timestamp, toPage } from "../../shared/common.ts";
import {
  CustomWidget,
  CustomWidgetSummary,
  WidgetBuild,
  WidgetFiles,
  WidgetId,
  WidgetPreview,
  WidgetVersion,
} from "../../shared/custom-widgets.ts";
import { inspect } from "./check.ts";
import {
  checkDraft,
  createDraft,
  type Draft,
  deleteDraft,
  draftView,
  listDrafts,
  NewCustomWidget,
  openDraft,
  writeFiles,
} from "./drafts.ts";
import { searchMarketplace } from "./library.ts";
import { publish, takeDown, unlist } from "./publishing.ts";

/** Each has its code and its example. */
const BUILDS_PER_PAGE = 50;

const path = "/widgets/{custom_widget_id}";
const params = z.object({ custom_widget_id: WidgetId });
const changes = { params, method: "post", access: "member", reply: CustomWidget } as const;

const draftOf = (c: MemberContext & { params: z.infer<typeof params> }): Promise<Draft> =>
  openDraft(c.workspace, c.params.custom_widget_id);

export const widgetRoutes: Route[] = [
  route(
    {
      method: "get",
      path: "/widgets",
      summary: "List your custom widgets",
      access: "viewer",
      reply: pageOf(CustomWidgetSummary),
    },
    async (c) => onePage(await listDrafts(c.workspace)),
  ),
  route(
    {
      method: "post",
      path: "/widgets",
      summary: "Start a custom widget from a scaffold",
      access: "member",
      body: NewCustomWidget,
      reply: CustomWidget,
    },
    async (c) => draftView(c.workspace, await createDraft(c.workspace, c.body)),
  ),
  route(
    {
      method: "get",
      path,
      params,
      summary: "Get a widget of yours, with its source",
      access: "viewer",
      reply: CustomWidget,
    },
    async (c) => draftView(c.workspace, await draftOf(c)),
  ),
  route(
    {
      ...changes,
      method: "put",
      path: `${path}/files`,
      summary: "Save a widget's files and check them. Passing makes a version",
      body: z.object({
        files: WidgetFiles,
        updated_at: Timestamp.optional().describe("As you last saw it, so that a later change is a conflict"),
      }),
    },
    async (c) => {
      const saved = await writeFiles(c.workspace, await draftOf(c), c.body.files, c.body.updated_at);
      return draftView(c.workspace, await checkDraft(c.workspace, saved));
    },
  ),
  route(
    {
      ...changes,
      path: `${path}/preview`,
      summary: "Compile files without saving or running them",
      body: z.object({ files: WidgetFiles }),
      reply: WidgetPreview,
    },
    async (c) => {
      const { id } = await draftOf(c);
      const { problems, made } = await inspect(c.workspace, c.body.files);
      return {
        problems,
        build: made ? { ...made.manifest, type: id, source: "own" as const, code: made.code } : null,
      };
    },
  ),
  route(
    {
      ...changes,
      path: `${path}/publish`,
      summary: "Publish a version to every tenant",
      body: z.object({ version: WidgetVersion }),
    },
    async (c) => {
      await publish(c.workspace, c.params.custom_widget_id, c.body.version);
      return draftView(c.workspace, await draftOf(c));
    },
  ),
  route(
    { ...changes, path: `${path}/unlist`, summary: "Take a widget out of the marketplace. Boards keep it" },
    async (c) => {
      await unlist(c.workspace, c.params.custom_widget_id);
      return draftView(c.workspace, await draftOf(c));
    },
  ),
  route(
    {
      method: "delete",
      path,
      params,
      summary: "Delete a widget, except for its published versions",
      access: "member",
    },
    async (c) => deleteDraft(c.workspace, await draftOf(c)),
  ),
  route(
    {
      method: "get",
      path: "/marketplace",
      summary: "Search the widgets that any tenant has published",
      access: "viewer",
      query: z.object({ q: z.string().max(200).default(""), limit: limit(20), cursor: NumberCursor }),
      reply: pageOf(WidgetBuild),
    },
    async ({ workspace, query: { q, limit: asked, cursor = 0 } }) => {
      const size = Math.min(asked, BUILDS_PER_PAGE);
      const found = await searchMarketplace(workspace.db.pg, { query: q, limit: size + 1, offset: cursor });
      return toPage(found, size, () => cursor + size);
    },
  ),
  route(
    {
      method: "post",
      path: `/operator${path}/take-down`,
      params,
      summary: "Stop a published widget from drawing anywhere, for good",
      access: "operator",
    },
    (c) => takeDown(c.env, c.params.custom_widget_id),
  ),
];
