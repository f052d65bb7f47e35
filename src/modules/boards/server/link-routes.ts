import { implement, publicUrl } from "../../../core/http/route.ts";
import { onePage } from "../../../shared/common.ts";
import { LINK_ROUTES } from "../contract/link-routes.ts";
import { createLink, listLinks, openLink, revokeLink, updateLink } from "./links.ts";
import { linkedBoard, linkedData } from "./public-view.ts";

export const linkRoutes = implement(LINK_ROUTES, {
  createBoardLink: async (c) => {
    const { link, token } = await createLink(c.env, c.workspace, c.params.board_id, c.body);
    return { ...link, url: publicUrl(c, `/app/shared#${token}`) };
  },

  listBoardLinks: async (c) => onePage(await listLinks(c.workspace, c.params.board_id)),

  updateBoardLink: (c) => updateLink(c.env, c.workspace, c.params.board_id, c.params.link_id, c.body),

  revokeBoardLink: (c) => revokeLink(c.workspace, c.params.board_id, c.params.link_id),

  getSharedBoard: async (c) => {
    const { link, document } = await openLink(c.env, c.body.token);
    return linkedBoard(link, document);
  },

  getSharedBoardData: async (c) => linkedData(c.env, await openLink(c.env, c.body.token), c.body),
});
