import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { MemberContext } from "../../../core/http/route.ts";
import { publicError } from "../../../core/platform/log.ts";
import { AUTO_AGENT } from "../../../shared/agents.ts";
import { Id, type JsonObject } from "../../../shared/common.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { VERSION } from "../../../shared/version.ts";
import { askAgent, callTool, readOutcome } from "./runs.ts";

const OFFERED = [
  "list_tables",
  "execute_sql",
  "read_result",
  "list_services",
  "search_api_reference",
  "api_request",
  "propose_plan",
  "search_knowledge",
  "read_document",
  "list_agents",
];

const INSTRUCTIONS =
  "A team's tables, registered APIs, documents and agents. Reads run at once. A write through api_request or propose_plan is only proposed: a person approves it in Signalbox.";

const Question = z.object({
  question: z.string().trim().min(1),
  agent: z.string().max(200).default(AUTO_AGENT).describe("An id from list_agents. By default one is chosen"),
  thread_id: Id.optional().describe("To follow up on an earlier answer"),
});

function addTools(server: McpServer, c: MemberContext): McpServer {
  async function reply(work: Promise<JsonObject>): Promise<CallToolResult> {
    const result = await work.catch((error: unknown): JsonObject => {
      return { status: "error", reason: publicError(error, { tenant_id: c.actor.tenantId }).message };
    });
    const isError = ["error", "blocked", "hard_block"].includes(String(result.status));
    return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: result, isError };
  }
  for (const tool of OFFERED.flatMap((name) => c.toolkit.tools.get(name) ?? [])) {
    const { name, description, schema, external } = tool;
    const config = { description, inputSchema: schema, annotations: { readOnlyHint: !external } };
    server.registerTool(name, config, (args) => reply(callTool(c, tool, args)));
  }
  server.registerTool(
    "ask_agent",
    {
      description: "Ask one of the team's agents, and wait for its answer. This spends the team's credits.",
      inputSchema: Question,
    },
    ({ agent, question, thread_id }) => reply(askAgent(c, agent, question, thread_id)),
  );
  server.registerTool(
    "get_outcome",
    {
      description: "Say what became of a write or a question that was waiting for approval.",
      inputSchema: z.object({ thread_id: Id }),
      annotations: { readOnlyHint: true },
    },
    ({ thread_id }) => reply(readOutcome(c, thread_id)),
  );
  return server;
}

/** Answers one request. No session is kept, so any instance of the worker can take the next. */
export async function serveMcp(c: MemberContext): Promise<Response> {
  // Loaded on first use, since building its schemas would slow every start of the worker.
  const { createMcpHandler, McpServer } = await import("@modelcontextprotocol/server");
  const options = { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } };
  const newServer = (): McpServer =>
    addTools(new McpServer({ name: "signalbox", version: VERSION }, options), c);
  return createMcpHandler(newServer, { maxRequestBodySize: LIMITS.jsonBytes }).fetch(c.request);
}
