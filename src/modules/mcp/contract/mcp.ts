import { z } from "zod";
import { JsonObject, Timestamp } from "../../../shared/common.ts";
import { BaseUrl, Secret } from "../../../shared/provider.ts";

/** It has no underscore, so that `mcp_<server>_<tool>` is unambiguous. */
export const McpServerName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z][a-z0-9-]{0,19}$/, "Expected up to 20 letters, digits and hyphens, starting with a letter");

const Agents = z.array(z.string().max(64)).max(50).describe("The agents that can load its tools");

export const NewMcpServer = z.strictObject({
  name: McpServerName,
  // The URL is kept as it was typed, since a trailing slash can matter to an MCP server.
  url: BaseUrl.in,
  description: z.string().trim().max(300).optional().describe("Tells agents when to load its tools"),
  token: Secret.optional(),
  header: z
    .string()
    .regex(/^[\w-]{1,100}$/, "Expected a header's name")
    .optional()
    .describe("The header that carries the token, in place of Authorization: Bearer"),
  agents: Agents.default(["core"]),
});
export type NewMcpServer = z.infer<typeof NewMcpServer>;

export const McpServerChanges = z.strictObject({
  ...NewMcpServer.pick({ description: true, token: true }).shape,
  agents: Agents.optional(),
  read_only: z
    .record(z.string(), z.boolean())
    .optional()
    .describe("By tool name. Other tools stay as they are"),
});
export type McpServerChanges = z.infer<typeof McpServerChanges>;

export const McpTool = z.object({
  name: z.string(),
  description: z.string(),
  input_schema: JsonObject,
  claims_read_only: z.boolean().describe("The server's own word, which allows nothing"),
  read_only: z.boolean().describe("An admin has said so, and it needs no approval"),
});
export type McpTool = z.infer<typeof McpTool>;

export const McpServer = z
  .object({
    name: z.string(),
    url: z.string(),
    description: z.string(),
    has_token: z.boolean(),
    agents: z.array(z.string()),
    tools: z.array(McpTool),
    updated_at: Timestamp,
  })
  .meta({ id: "McpServer" });
export type McpServer = z.infer<typeof McpServer>;
