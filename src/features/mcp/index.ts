import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Tools } from "../../core/engine/tool.ts";
import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { tenantDatabase } from "../../core/platform/database.ts";
import type { Env } from "../../core/platform/env.ts";
import { reseal } from "../../core/platform/sealing.ts";
import { onePage, pageOf } from "../../shared/common.ts";
import { McpServer, McpServerChanges, McpServerName, NewMcpServer } from "../../shared/mcp.ts";
import { mcpServers as table } from "./postgres-schema.ts";
import { changeServer, refreshServer, registerServer, removeServer } from "./registry.ts";
import { serveMcp } from "./serve.ts";
import { listServers, viewOf } from "./store.ts";

export { remoteTools } from "./remote-tools.ts";

const one = {
  path: "/mcp-servers/{server}",
  access: "admin",
  params: z.object({ server: McpServerName }),
} as const;

const registryRoutes = [
  route(
    {
      method: "get",
      path: "/mcp-servers",
      summary: "List the registered MCP servers",
      access: "viewer",
      reply: pageOf(McpServer),
    },
    async (c) => onePage((await listServers(c.workspace)).map(viewOf)),
  ),
  route(
    {
      method: "post",
      path: "/mcp-servers",
      summary: "Register a remote MCP server",
      access: "admin",
      body: NewMcpServer,
      reply: McpServer,
    },
    (c) => registerServer(c, c.body),
  ),
  route(
    {
      ...one,
      method: "patch",
      summary: "Mark its tools read-only, or change its token or agents",
      body: McpServerChanges,
      reply: McpServer,
    },
    (c) => changeServer(c, c.params.server, c.body),
  ),
  route(
    {
      ...one,
      method: "post",
      path: `${one.path}/refresh`,
      summary: "Read its tools again",
      reply: McpServer,
    },
    (c) => refreshServer(c, c.params.server),
  ),
  route({ ...one, method: "delete", summary: "Remove an MCP server" }, (c) =>
    removeServer(c, c.params.server),
  ),
];

/** The protocol has a client try these, and expects 405 from a server that keeps no session. */
const sessionRoutes = (["get", "delete"] as const).map((method) =>
  route(
    { method, path: "/mcp", summary: "Not used", access: "viewer", unlisted: true },
    () => new Response(null, { status: 405, headers: { allow: "POST" } }),
  ),
);

async function resealTokens(env: Env, tenantId: string): Promise<number> {
  const db = tenantDatabase(env, tenantId);
  let count = 0;
  for (const { secret: sealed } of await listServers({ db })) {
    const secret = sealed && (await reseal(env, tenantId, sealed));
    if (!sealed || !secret) continue;
    await db.pg
      .update(table)
      .set({ secret })
      .where(db.own(table, eq(table.secret, sealed)));
    count++;
  }
  return count;
}

export function mcp(allTools: () => Tools): Feature {
  const endpoint = route(
    {
      method: "post",
      path: "/mcp",
      summary: "The team's SQL, services, knowledge and agents, over MCP's Streamable HTTP",
      access: "viewer",
      produces: "text/event-stream",
    },
    (c) => serveMcp(c, allTools()),
  );
  return {
    name: "MCP",
    routes: [endpoint, ...sessionRoutes, ...registryRoutes],
    tables: [{ table, key: [table.name], hidden: ["secret"] }],
    reseal: resealTokens,
  };
}
