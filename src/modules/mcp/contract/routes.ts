import { z } from "zod";
import { pageOf } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import {
  McpServer,
  McpServerChanges,
  McpServerName,
  McpSignIn,
  McpSignInAnswer,
  NewMcpServer,
} from "./mcp.ts";

export const MCP_ROUTES = defineRoutes("MCP", {
  listMcpServers: {
    method: "GET",
    path: "/mcp-servers",
    summary: "List the registered MCP servers",
    access: "viewer",
    reply: pageOf(McpServer),
  },
  addMcpServer: {
    method: "POST",
    path: "/mcp-servers",
    summary: "Register a remote MCP server",
    access: "admin",
    body: NewMcpServer,
    reply: McpServer,
  },
  updateMcpServer: {
    method: "PATCH",
    path: "/mcp-servers/{server}",
    summary: "Mark its tools read-only, or change its address, credentials or agents",
    access: "admin",
    params: z.object({ server: McpServerName }),
    body: McpServerChanges,
    reply: McpServer,
  },
  refreshMcpServer: {
    method: "POST",
    path: "/mcp-servers/{server}/refresh",
    summary: "Read its tools again",
    access: "admin",
    params: z.object({ server: McpServerName }),
    reply: McpServer,
  },
  startMcpSignIn: {
    method: "POST",
    path: "/mcp-servers/{server}/sign-in",
    summary: "Start signing in to it with OAuth",
    access: "admin",
    params: z.object({ server: McpServerName }),
    reply: McpSignIn,
  },
  finishMcpSignIn: {
    method: "POST",
    path: "/mcp-sign-ins",
    summary: "Finish a sign-in that you started, with the authorization server's answer",
    access: "admin",
    body: McpSignInAnswer,
    reply: McpServer,
  },
  deleteMcpServer: {
    method: "DELETE",
    path: "/mcp-servers/{server}",
    summary: "Remove an MCP server",
    access: "admin",
    params: z.object({ server: McpServerName }),
  },
  callMcp: {
    method: "POST",
    path: "/mcp",
    summary: "The team's SQL, services, knowledge and agents, over MCP's Streamable HTTP",
    access: "viewer",
    produces: "text/event-stream",
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    mcp: typeof MCP_ROUTES;
  }
}
