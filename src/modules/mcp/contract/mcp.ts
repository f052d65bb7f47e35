import { z } from "zod";
import { JsonObject, Timestamp } from "../../../shared/common.ts";
import { BaseUrl, Secret } from "../../../shared/provider.ts";
import { ConnectorName } from "../../services/contract/connectors.ts";

/** It has no underscore, so that `mcp_<server>_<tool>` is unambiguous. */
export const McpServerName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z][a-z0-9-]{0,19}$/, "Expected up to 20 letters, digits and hyphens, starting with a letter");

const Agents = z.array(z.string().max(64)).max(50).describe("The agents that can load its tools");

const OAuthSettings = z.strictObject({
  client_id: Secret.nullish().describe("Without one, Signalbox registers itself as a client"),
  client_secret: Secret.nullish(),
  scope: z
    .string()
    .trim()
    .regex(/^[\x20-\x7e]{1,1000}$/, "Expected scopes with spaces between them")
    .nullish()
    .describe("By default, the scopes that the server asks for"),
});

export const NewMcpServer = z.strictObject({
  name: McpServerName,
  // The URL is kept as it was typed, since a trailing slash can matter to an MCP server.
  url: BaseUrl.in,
  via: ConnectorName.nullish().describe("The connector that reaches it"),
  description: z.string().trim().max(300).optional().describe("Tells agents when to load its tools"),
  token: Secret.optional(),
  header: z
    .string()
    .regex(/^[\w-]{1,100}$/, "Expected a header's name")
    .optional()
    .describe("The header that carries the token, in place of Authorization: Bearer"),
  oauth: OAuthSettings.nullish().describe("In place of a token. An admin must then sign in"),
  agents: Agents.default(["core"]),
});
export type NewMcpServer = z.infer<typeof NewMcpServer>;

export const McpServerChanges = z.strictObject({
  ...NewMcpServer.pick({ description: true, via: true, token: true, header: true }).shape,
  oauth: OAuthSettings.nullish().describe(
    "A setting that is left out is kept, and null clears it. An admin must then sign in",
  ),
  url: NewMcpServer.shape.url
    .optional()
    .describe("A change of this or of `via` drops its tokens, its client secret and its read-only marks"),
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

export const SignInState = z.enum(["needed", "signed_in", "lapsed"]);
export type SignInState = z.infer<typeof SignInState>;

export const McpServer = z
  .object({
    name: z.string(),
    url: z.string(),
    description: z.string(),
    via: z.string().nullable().describe("The connector that reaches it"),
    has_token: z.boolean(),
    oauth: z
      .object({
        state: SignInState,
        issuer: z.string(),
        client_id: z.string().nullable(),
        has_client_secret: z.boolean(),
        scope: z.string().nullable(),
      })
      .nullable(),
    agents: z.array(z.string()),
    tools: z.array(McpTool),
    updated_at: Timestamp,
  })
  .meta({ id: "McpServer" });
export type McpServer = z.infer<typeof McpServer>;

export const McpSignIn = z.object({
  url: z.string().describe("Where the admin who asked signs in, in a browser"),
  expires_at: Timestamp,
});
export type McpSignIn = z.infer<typeof McpSignIn>;

const Parameter = z.string().max(8000);

/** The query with which the authorization server sent the browser back. */
export const McpSignInAnswer = z.object({
  state: Parameter,
  code: Parameter.optional(),
  iss: Parameter.optional(),
  error: Parameter.optional(),
  error_description: Parameter.optional(),
});
export type McpSignInAnswer = z.infer<typeof McpSignInAnswer>;
