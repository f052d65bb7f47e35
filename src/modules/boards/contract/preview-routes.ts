import { defineRoutes } from "../../../shared/route.ts";
import { Preview, PreviewRequest } from "./boards.ts";

export const PREVIEW_ROUTES = defineRoutes("Boards", {
  previewBoardWidget: {
    method: "POST",
    path: "/boards/preview",
    summary: "Fetch the rows that a widget would have, without saving it",
    access: "viewer",
    body: PreviewRequest,
    reply: Preview,
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    preview: typeof PREVIEW_ROUTES;
  }
}
