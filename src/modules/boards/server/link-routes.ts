import { implement, publicUrl } from "../../../core/http/route.ts";
import { onePage } from "../../../shared/common.ts";
import { refreshSecondsOf } from "../contract/board-refresh.ts";
import { LINK_ROUTES } from "../contract/link-routes.ts";
import { createLink, listLinks, openLink, revokeLink, updateLink } from "./links.ts";
import { linkedData } from "./public-view.ts";

export const linkRoutes = implement(LINK_ROUTES, {
  createBoardLink: async (c) => {
    const { link, token } = await createLink(c.workspace, c.params.board_id, c.body);
    return { ...link, url: publicUrl(c, `/app/shared#${token}`) };
  },

  listBoardLinks: async (c) => onePage(await listLinks(c.workspace, c.params.board_id)),

  updateBoardLink: (c) => updateLink(c.workspace, c.params.board_id, c.params.link_id, c.body),

  revokeBoardLink: (c) => revokeLink(c.workspace, c.params.board_id, c.params.link_id),

  getSharedBoard: async (c) => {
    const { document } = await openLink(c.env, c.body.token);
    const live = document.nodes
      .map((widget) => [widget.id, refreshSecondsOf(document, widget)])
      .filter(([, seconds]) => seconds);
    return {
      board: { ...document, nodes: document.nodes.map(({ data, ...widget }) => widget) },
      refresh: Object.fromEntries(live),
    };
  },

  getSharedBoardData: async (c) => {
    const { link, workspace, document } = await openLink(c.env, c.body.token);
    return linkedData(workspace, link, document, c.body);
  },
});
