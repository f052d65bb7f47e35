import { eq } from "drizzle-orm";
import { isEqual, isUndefined, omit, omitBy, pick, uniqBy } from "es-toolkit";
import { type Skill, unknownAgent } from "../../../core/engine/agents.ts";
import type { MemberContext } from "../../../core/http/route.ts";
import { repeatingAfterRestart } from "../../../core/platform/connector.ts";
import { storableText } from "../../../core/platform/database.ts";
import { newId } from "../../../core/platform/ids.ts";
import { requireReachable } from "../../../core/platform/outbound.ts";
import type { ChangeEvent } from "../../../core/platform/workspace.ts";
import { ApiError, invalidField } from "../../../shared/errors.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { clip, jsonBytes } from "../../../shared/text.ts";
import { requireConnector } from "../../services/server/index.ts";
import { MCP_LIMITS } from "../contract/limits.ts";
import type { McpServer, McpServerChanges, McpTool, NewMcpServer } from "../contract/mcp.ts";
import { skillNameOf, toolNameOf } from "./names.ts";
import { discover, oauthFetch } from "./oauth/requests.ts";
import { NO_TOKENS } from "./oauth/tokens.ts";
import { type ServerRow, mcpServers as table } from "./postgres-schema.ts";
import { withSession } from "./session.ts";
import { listServers, requireServer, viewOf } from "./store.ts";

const DESCRIPTION_CHARS = 1000;

/**
 * Fetches a server's tools. One whose definition has changed loses its read-only mark, since the admin marked the old
 * one.
 */
async function fetchTools({ workspace }: MemberContext, server: ServerRow): Promise<McpTool[]> {
  const listed = await repeatingAfterRestart(() =>
    withSession(workspace, server, (client, options) => client.listTools(undefined, options)),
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
        read_only: server.tools.some((old) => old.read_only && isEqual(omit(old, ["read_only"]), tool)),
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
  instructions:
    tools.length > 0
      ? `You now have the tools of the MCP server ${name}. A call may wait for an admin's approval.`
      : `The MCP server ${name} offers no tools. An admin may have to sign in to it, under Settings → MCP.`,
  tools: tools.map((tool) => toolNameOf(name, tool.name)),
  givenTo: agents,
  server: name,
});

function requireAgents({ catalog }: MemberContext, ids: string[]): void {
  const unknown = ids.find((id) => !catalog.agents.some((agent) => agent.id === id));
  if (unknown) throw unknownAgent(catalog, unknown);
}

function eventOf(action: string, { name, url, connector, agents, tools }: ServerRow): ChangeEvent {
  const read_only = tools.filter((tool) => tool.read_only).map((tool) => tool.name);
  return {
    type: "mcp_server_changed",
    payload: { action, name, url, via: connector?.name ?? null, agents, tools: tools.length, read_only },
  };
}

async function announce(c: MemberContext, row: ServerRow): Promise<McpServer> {
  await c.tenant.saveRemoteSkill(skillOf(row));
  return viewOf(row);
}

const NO_CREDENTIALS = {
  ...NO_TOKENS,
  oauth: null,
  client_secret: null,
  sign_in: "needed",
  pending: null,
  pending_digest: null,
} satisfies Partial<ServerRow>;

/** The columns that change with a server's address or credentials. A credential never follows it to a new address. */
async function accessColumns(
  c: MemberContext,
  before: ServerRow,
  { url = before.url, via, token, header, oauth }: McpServerChanges,
): Promise<Partial<ServerRow>> {
  const { workspace } = c;
  if (oauth && (token || header))
    throw invalidField("oauth", "it takes the place of a token, so give only one.");
  let { connector } = before;
  if (via !== undefined)
    connector = via ? pick(await requireConnector(workspace.db, via), ["id", "name"]) : null;
  const hasMoved = url !== before.url || connector?.id !== before.connector?.id;
  const dropsOAuth = oauth === null && before.oauth !== null;
  if (!hasMoved && !token && !oauth && !dropsOAuth) {
    if (header) throw invalidField("header", "give the token with it.");
    return {};
  }
  if (!connector) requireReachable(url, c.profile.privateNetwork, "Reach it via a connector");

  const columns = { ...NO_CREDENTIALS, url, connector, tools: hasMoved ? [] : undefined };
  if (token || dropsOAuth || !(oauth || before.oauth)) {
    const secret = token ? await workspace.seal(token) : null;
    const direct = { ...columns, secret, header: header ?? before.header };
    if (!hasMoved && !token) return direct;
    // Reading the tools also proves the token.
    return {
      ...direct,
      tools: await fetchTools(c, { ...before, ...direct, tools: direct.tools ?? before.tools }),
    };
  }
  const { client_id = before.oauth?.client_id, scope = before.oauth?.scope, client_secret } = oauth ?? {};
  if (client_secret && !client_id)
    throw invalidField("oauth.client_id", "A client secret needs its client id");
  const place = { name: before.name, url, connector };
  const { issuer } = (await discover(place, await oauthFetch(workspace, place))).authorizationServerMetadata;
  // A secret belongs to one client of one authorization server.
  const isSameClient = !hasMoved && issuer === before.oauth?.issuer && client_id === before.oauth.client_id;
  const kept = isSameClient && client_secret !== null ? before.client_secret : null;
  return {
    ...columns,
    header: null,
    oauth: { issuer, client_id: client_id ?? undefined, scope: scope ?? undefined },
    client_secret: client_secret ? await workspace.seal(client_secret) : kept,
  };
}

export async function registerServer(c: MemberContext, given: NewMcpServer): Promise<McpServer> {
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

  const blank: ServerRow = {
    ...NO_CREDENTIALS,
    ...pick(given, ["name", "agents"]),
    tenant_id: db.tenantId,
    url: "",
    connector: null,
    header: null,
    description: storableText(given.description ?? ""),
    tools: [],
    revision: newId(),
    updated_at: new Date(),
  };
  const row = { ...blank, ...(await accessColumns(c, blank, given)) };
  const insert = db.pg.insert(table).values(row).onConflictDoNothing();
  if (!(await c.workspace.commit(eventOf("registered", row), insert))) throw taken;
  return announce(c, row);
}

export async function update(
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
  return update(c, "refreshed", server, { tools: await fetchTools(c, server) });
}

export async function changeServer(
  c: MemberContext,
  name: string,
  changes: McpServerChanges,
): Promise<McpServer> {
  const server = await requireServer(c.workspace, name);
  const { description, agents } = changes;
  const marks = new Map(Object.entries(changes.read_only ?? {}));
  const unknown = [...marks.keys()].find((marked) => !server.tools.some((tool) => tool.name === marked));
  if (unknown) throw new ApiError("not_found", `${name} has no tool "${unknown}".`);
  requireAgents(c, agents ?? []);
  const access = await accessColumns(c, server, changes);
  return update(c, "changed", server, {
    ...access,
    agents,
    description: description && storableText(description),
    tools: (access.tools ?? server.tools).map((tool) => ({
      ...tool,
      read_only: marks.get(tool.name) ?? tool.read_only,
    })),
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
