import { implement, unlistedRoute } from "../../../core/http/route.ts";
import { onePage } from "../../../shared/common.ts";
import { MCP_ROUTES } from "../contract/routes.ts";
import { finishSignIn, startSignIn } from "./oauth/sign-in.ts";
import { changeServer, refreshServer, registerServer, removeServer } from "./registry.ts";
import { serveMcp } from "./serve.ts";
import { listServers, viewOf } from "./store.ts";

/** The protocol has a client try these, and expects 405 from a server that keeps no session. */
export const sessionRoutes = (["GET", "DELETE"] as const).map((method) =>
  unlistedRoute(
    { method, path: "/mcp", access: "viewer" },
    () => new Response(null, { status: 405, headers: { allow: "POST" } }),
  ),
);

export const mcpRoutes = implement(MCP_ROUTES, {
  listMcpServers: async (c) => onePage((await listServers(c.workspace)).map(viewOf)),

  addMcpServer: (c) => registerServer(c, c.body),

  updateMcpServer: (c) => changeServer(c, c.params.server, c.body),

  refreshMcpServer: (c) => refreshServer(c, c.params.server),

  startMcpSignIn: (c) => startSignIn(c, c.params.server),

  finishMcpSignIn: (c) => finishSignIn(c, c.body),

  deleteMcpServer: (c) => removeServer(c, c.params.server),

  callMcp: serveMcp,
});
