import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Commitment, Prepared, Tool, ToolContext } from "../../../core/engine/tool.ts";
import { UNTRUSTED } from "../../../core/engine/untrusted.ts";
import { repeatingAfterRestart } from "../../../core/platform/connector.ts";
import { inSeconds, newId } from "../../../core/platform/ids.ts";
import { parseJson } from "../../../core/platform/json.ts";
import { isBlank, recordsIn, tableOf } from "../../../core/platform/records.ts";
import { canonicalDigest } from "../../../core/platform/secrets.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { JsonObject } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import { clip, jsonBytes } from "../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../services/contract/limits.ts";
import type { McpTool } from "../contract/mcp.ts";
import { toolNameOf } from "./names.ts";
import type { ServerRow } from "./postgres-schema.ts";
import { type Job, withSession } from "./session.ts";
import { findServer } from "./store.ts";

function resultOf({ content = [], structuredContent, isError }: CallToolResult): JsonObject {
  const parts = content.map((block) => {
    if (block.type === "text") return block.text;
    if (block.type === "resource" && "text" in block.resource) return block.resource.text;
    return block.type === "resource_link" ? block.uri : `(${block.type} content was left out)`;
  });
  const text = parts.join("\n");
  if (isError) return { status: "error", reason: "The tool reported an error.", ...UNTRUSTED, text };
  // A server should repeat structured content as text, and the model needs it once.
  const data = text ? parseJson(text) : structuredContent;
  const { records = [], envelope } = recordsIn(data) ?? {};
  return {
    ...UNTRUSTED,
    ...(text ? { text } : { data }),
    ...(isBlank(data ?? text.trim()) && { note: "The reply is empty." }),
    ...(records.length > 1 && {
      for_model: { ...UNTRUSTED, envelope, row_count: records.length, ...tableOf(records) },
    }),
  };
}

const fingerprintOf = (
  { url, connector }: ServerRow,
  { name, description, input_schema }: McpTool,
  args: JsonObject,
): string =>
  canonicalDigest([url, name, description, input_schema, args, ...(connector ? [connector.id] : [])]);

function propose(server: ServerRow, tool: McpTool, args: JsonObject): Prepared {
  if (jsonBytes(args) > SERVICE_LIMITS.writeBodyBytes)
    throw new ApiError(
      "too_large",
      `A write's arguments may be ${formatBytes(SERVICE_LIMITS.writeBodyBytes)} at most.`,
    );
  const { required } = tool.input_schema;
  const missing = (Array.isArray(required) ? required : []).filter((field) => !Object.hasOwn(args, field));
  if (missing.length > 0) throw new ApiError("invalid_request", `Give ${missing.join(", ")}.`);
  const proposal = {
    id: newId(),
    service: server.name,
    method: "CALL",
    url: `${server.url}#${tool.name}`,
    summary: clip(tool.description, 200),
    diff: Object.entries(args).map(([field, after]) => ({ field, after })),
    unchecked: [
      "These are the tool's arguments. MCP has no dry run, so what it will change is not known, and it cannot be undone.",
    ],
    expires_at: inSeconds(LIMITS.approvalMs / 1000),
  };
  return { proposal, basis: { call: fingerprintOf(server, tool, args) } };
}

function toolOf(server: ServerRow, tool: McpTool): Tool {
  const callWith =
    (args: JsonObject): Job<JsonObject> =>
    async (client, options) =>
      resultOf(await client.callTool({ name: tool.name, arguments: args }, options));

  async function commit(
    args: JsonObject,
    context: ToolContext,
    { basis, recordIntent }: Commitment,
  ): Promise<JsonObject> {
    if (basis.call !== fingerprintOf(server, tool, args))
      throw new ApiError(
        "conflict",
        "Nothing was sent: the server or its tool has changed since the approval.",
      );
    let wasSent = false;
    const send: Job<JsonObject> = (client, options) => {
      recordIntent();
      wasSent = true;
      return callWith(args)(client, options);
    };
    return withSession(context, server, send, () => !wasSent).catch((error: Error) => ({
      status: "error",
      reason: wasSent
        ? `Outcome unknown, and the call was not made again. ${error.message} Check whether it took effect before retrying.`
        : `Nothing was sent. ${error.message}`,
    }));
  }

  return {
    name: toolNameOf(server.name, tool.name),
    description: tool.description,
    // The remote server validates the arguments. Its schema's regular expressions must not run here.
    schema: JsonObject,
    foreignSchema: tool.input_schema,
    effect: "read",
    takesSecrets: true,
    external: {
      isWrite: async () => !tool.read_only,
      requireWritable: async () => {},
      prepare: async (args) => propose(server, tool, args),
      commit,
    },
    run: (args, context) => repeatingAfterRestart(() => withSession(context, server, callWith(args))),
  };
}

/** A registered server's tools, wrapped as `Tool`s. */
export async function remoteTools(workspace: Workspace, name: string): Promise<Tool[]> {
  const server = await findServer(workspace, name);
  return server?.tools.map((tool) => toolOf(server, tool)) ?? [];
}
