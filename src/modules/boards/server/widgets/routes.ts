import { implement, type MemberContext } from "../../../../core/http/route.ts";
import { onePage, toPage } from "../../../../shared/common.ts";
import { WIDGET_ROUTES } from "../../contract/widget-routes.ts";
import { inspect } from "./check.ts";
import {
  checkDraft,
  createDraft,
  type Draft,
  deleteDraft,
  draftView,
  listDrafts,
  openDraft,
  writeFiles,
} from "./drafts.ts";
import { searchMarketplace } from "./library.ts";
import { publish, takeDown, unlist } from "./publishing.ts";

/** Pages are small, because each item includes its code and example data. */
const BUILDS_PER_PAGE = 50;

const draftOf = (c: MemberContext & { params: { custom_widget_id: string } }): Promise<Draft> =>
  openDraft(c.workspace, c.params.custom_widget_id);

export const widgetRoutes = implement(WIDGET_ROUTES, {
  listWidgets: async (c) => onePage(await listDrafts(c.workspace)),

  createWidget: async (c) => draftView(c.workspace, await createDraft(c.workspace, c.body)),

  getWidget: async (c) => draftView(c.workspace, await draftOf(c)),

  saveWidgetFiles: async (c) => {
    const saved = await writeFiles(c.workspace, await draftOf(c), c.body.files, c.body.updated_at);
    return draftView(c.workspace, await checkDraft(c.workspace, saved));
  },

  previewWidget: async (c) => {
    const { id } = await draftOf(c);
    const { problems, made } = await inspect(c.workspace, c.body.files);
    return {
      problems,
      build: made ? { ...made.manifest, type: id, source: "own" as const, code: made.code } : null,
    };
  },

  publishWidget: async (c) => {
    await publish(c.workspace, c.params.custom_widget_id, c.body.version);
    return draftView(c.workspace, await draftOf(c));
  },

  unlistWidget: async (c) => {
    await unlist(c.workspace, c.params.custom_widget_id);
    return draftView(c.workspace, await draftOf(c));
  },

  deleteWidget: async (c) => deleteDraft(c.workspace, await draftOf(c)),

  searchMarketplace: async ({ workspace, query: { q, limit: asked, cursor = 0 } }) => {
    const size = Math.min(asked, BUILDS_PER_PAGE);
    const found = await searchMarketplace(workspace.db.pg, { query: q, limit: size + 1, offset: cursor });
    return toPage(found, size, () => cursor + size);
  },

  takeDownWidget: (c) => takeDown(c.env, c.params.custom_widget_id),
});
