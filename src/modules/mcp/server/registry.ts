import { eq } from "drizzle-orm";
import { isEqual, isUndefined, omit, omitBy, uniqBy } from "es-toolkit";
import { type Skill, unknownAgent } from "../../../core/engine/agents.ts";
import type { MemberContext } from "../../../core/http/route.ts";
import { storableText } from "../../../core/platform/database.ts";
import { newId } from "../../../core/platform/ids.ts";
import { seal } from "../../../core/platform/sealing.ts";
import type { ChangeEvent } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { clip, jsonBytes } from "../../../shared/text.ts";
import { MCP_LIMITS } from "../contract/limits.ts";
import type { McpServer, McpServerChanges, McpTool, NewMcpServer } from "../contract/mcp.ts";
import { skillNameOf, toolNameOf } from "./names.ts";
import { type ServerRow, mcpServers as table } from "./postgres-schema.ts";
import { type Address, withSession } from "./session.ts";
import { listServers, requireServer, viewOf } from "./store.ts";

const DESCRIPTION_CHARS = 1000;

/**
 * Fetches a server's tools. One whose definition has changed loses its read-only mark, since the admin marked the old
 * one.
 */
async function fetchTools(
  { workspace }: MemberContext,
  address: Address,
  known: McpTool[],
): Promise<McpTool[]> {
  const listed = await withSession(workspace, address, (client, options) =>
    client.listTools(undefined, options),
  );
  const tools = uniqBy(listed.tools, ({ name }) => name).map(
    ({ name, description, inputSchema, annotations }) => {
      const tool = {
        name,
        description: clip(description ?? "", DESCRIPTION_CHARS),
        input_schema: inputSchema,
        claims_read_only: annotations?.readOnlyHint === true,
      };
      return {
        ...tool,
        read_only: known.some((old) => old.read_only && isEqual(omit(old, ["read_only"]), tool)),
      };
    },
  );
  if (tools.length <= MCP_LIMITS.mcpTools && jsonBytes(tools) <= MCP_LIMITS.mcpToolBytes) return tools;
  throw new ApiError(
    "too_large",
    `An MCP server may offer ${MCP_LIMITS.mcpTools} tools, described in ${formatBytes(MCP_LIMITS.mcpToolBytes)}. This one has ${tools.length}, in ${formatBytes(jsonBytes(tools))}.`,
  );
}

const skillOf = ({ name, description, tools, agents }: ServerRow): Skill => ({
  name: skillNameOf(name),
  description: description || clip(`Tools of ${name}: ${tools.map((tool) => tool.name).join(", ")}`, 300),
  instructions: `You now have the tools of the MCP server ${name}. A call may wait for an admin's approval.`,
  tools: tools.map((tool) => toolNameOf(name, tool.name)),
  givenTo: agents,
  server: name,
});

function requireAgents({ catalog }: MemberContext, ids: string[]): void {
  const unknown = ids.find((id) => !catalog.agents.some((agent) => agent.id === id));
  if (unknown) throw unknownAgent(catalog, unknown);
}

function eventOf(action: string, { name, url, agents, tools }: ServerRow): ChangeEvent {
  const read_only = tools.filter((tool) => tool.read_only).map((tool) => tool.name);
  return {
    type: "mcp_server_changed",
    payload: { action, name, url, agents, tools: tools.length, read_only },
  };
}

async function announce(c: MemberContext, row: ServerRow): Promise<McpServer> {
  await c.tenant.saveRemoteSkill(skillOf(row));
  return viewOf(row);
}

export async function registerServer(
  c: MemberContext,
  { token, ...given }: NewMcpServer,
): Promise<McpServer> {
  const { db } = c.workspace;
  const taken = new ApiError(
    "conflict",
    `The name ${given.name} is in use. Choose another, or remove that one.`,
    { reason: "already_exists" },
  );
  requireAgents(c, given.agents);
  if (c.catalog.skills.some(({ name }) => name === skillNameOf(given.name))) throw taken;
  if ((await listServers(c.workspace)).length >= MCP_LIMITS.mcpServers)
    throw new ApiError("conflict", `A team may register ${MCP_LIMITS.mcpServers} MCP servers at most.`, {
      reason: "limit_reached",
    });

  const secret = token ? await seal(c.env, db.tenantId, token) : null;
  const address = { ...given, tenant_id: db.tenantId, header: given.header ?? null, secret };
  const description = storableText(given.description ?? "");
  const row = {
    ...address,
    description,
    tools: await fetchTools(c, address, []),
    revision: newId(),
    updated_at: new Date(),
  };
  const insert = db.pg.insert(table).values(row).onConflictDoNothing();
  if (!(await c.workspace.commit(eventOf("registered", row), insert))) throw taken;
  return announce(c, row);
}

async function update(
  c: MemberContext,
  action: string,
  before: ServerRow,
  changes: Partial<ServerRow>,
): Promise<McpServer> {
  const { db } = c.workspace;
  const edits = { ...omitBy(changes, isUndefined), revision: newId(), updated_at: new Date() };
  const after = { ...before, ...edits };
  const unchanged = db.own(table, eq(table.name, before.name), eq(table.revision, before.revision));
  if (!(await c.workspace.commit(eventOf(action, after), db.pg.update(table).set(edits).where(unchanged))))
    throw new ApiError("conflict", `${before.name} was changed meanwhile. Try again.`, {
      reason: "changed_meanwhile",
    });
  return announce(c, after);
}

export async function refreshServer(c: MemberContext, name: string): Promise<McpServer> {
  const server = await requireServer(c.workspace, name);
  return update(c, "refreshed", server, { tools: await fetchTools(c, server, server.tools) });
}

export async function changeServer(
  c: MemberContext,
  name: string,
  changes: McpServerChanges,
): Promise<McpServer> {
  const server = await requireServer(c.workspace, name);
  const { token, description, agents } = changes;
  const marks = new Map(Object.entries(changes.read_only ?? {}));
  const unknown = [...marks.keys()].find((marked) => !server.tools.some((tool) => tool.name === marked));
  if (unknown) throw new ApiError("not_found", `${name} has no tool "${unknown}".`);
  requireAgents(c, agents ?? []);
  return update(c, "changed", server, {
    agents,
    description: description && storableText(description),
    secret: token ? await seal(c.env, server.tenant_id, token) : undefined,
    tools: server.tools.map((tool) => ({ ...tool, read_only: marks.get(tool.name) ?? tool.read_only })),
  });
}

export async function removeServer(c: MemberContext, name: string): Promise<void> {
  const { db } = c.workspace;
  const { url } = await requireServer(c.workspace, name);
  await c.tenant.removeRemoteSkill(skillNameOf(name));
  await c.workspace.commit(
    { type: "mcp_server_changed", payload: { action: "removed", name, url } },
    db.pg.delete(table).where(db.own(table, eq(table.name, name))),
  );
}
