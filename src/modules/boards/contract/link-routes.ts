import { Id, pageOf, Token } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { BoardParams } from "./board-routes.ts";
import { BoardData, BoardLink, DataRequest, LinkedBoard, LinkRequest } from "./boards.ts";

export const LINK_ROUTES = defineRoutes("Boards", {
  createBoardLink: {
    method: "POST",
    path: "/boards/{board_id}/links",
    summary: "Make a read-only link to a board as it is now",
    access: "member",
    params: BoardParams,
    body: LinkRequest,
    reply: BoardLink,
  },
  listBoardLinks: {
    method: "GET",
    path: "/boards/{board_id}/links",
    summary: "List a board's links",
    access: "member",
    params: BoardParams,
    reply: pageOf(BoardLink),
  },
  updateBoardLink: {
    method: "PUT",
    path: "/boards/{board_id}/links/{link_id}",
    summary: "Bring a link up to the board as it is now",
    access: "member",
    params: BoardParams.extend({ link_id: Id }),
    body: LinkRequest,
    reply: BoardLink,
  },
  revokeBoardLink: {
    method: "DELETE",
    path: "/boards/{board_id}/links/{link_id}",
    summary: "Revoke a link",
    access: "member",
    params: BoardParams.extend({ link_id: Id }),
  },
  getSharedBoard: {
    method: "POST",
    path: "/shared/board",
    summary: "Open a board by its link",
    access: "public",
    body: Token,
    reply: LinkedBoard,
  },
  getSharedBoardData: {
    method: "POST",
    path: "/shared/board/data",
    summary: "Fetch the data of a board by its link",
    access: "public",
    body: DataRequest.extend(Token.shape),
    reply: BoardData,
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    link: typeof LINK_ROUTES;
  }
}
