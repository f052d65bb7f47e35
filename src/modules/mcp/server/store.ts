import { eq } from "drizzle-orm";
import { tenantDatabase } from "../../../core/platform/database.ts";
import type { Env } from "../../../core/platform/env.ts";
import { resealAll } from "../../../core/platform/sealing.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { McpServer, SignInState } from "../contract/mcp.ts";
import { SEALED_COLUMNS, type ServerRow, mcpServers as table } from "./postgres-schema.ts";

type Reader = Pick<Workspace, "db">;

export const listServers = ({ db }: Reader): Promise<ServerRow[]> =>
  db.pg.select().from(table).where(db.own(table)).orderBy(table.name);

export async function findServer({ db }: Reader, name: string): Promise<ServerRow | undefined> {
  const [row] = await db.pg
    .select()
    .from(table)
    .where(db.own(table, eq(table.name, name)));
  return row;
}

export async function requireServer(reader: Reader, name: string): Promise<ServerRow> {
  const server = await findServer(reader, name);
  if (!server) throw new ApiError("not_found", `There is no MCP server "${name}".`);
  return server;
}

function stateOf({ sign_in, refresh, token_expires_at }: ServerRow): SignInState {
  const hasRunOut = !refresh && token_expires_at !== null && token_expires_at <= new Date();
  return hasRunOut ? "lapsed" : sign_in;
}

export function viewOf(server: ServerRow): McpServer {
  const { name, url, connector, description, secret, oauth, agents, tools, updated_at } = server;
  return {
    name,
    url,
    description,
    via: connector?.name ?? null,
    has_token: secret !== null,
    oauth: oauth && {
      state: stateOf(server),
      issuer: oauth.issuer,
      client_id: oauth.client_id ?? null,
      has_client_secret: server.client_secret !== null,
      scope: oauth.scope ?? null,
    },
    agents,
    tools,
    updated_at: updated_at.toISOString(),
  };
}

export async function resealTokens(env: Env, tenantId: string): Promise<number> {
  const db = tenantDatabase(env, tenantId);
  const servers = await listServers({ db });
  const columnOf = new Map(
    servers.flatMap((row) => SEALED_COLUMNS.map((name) => [row[name], name] as const)),
  );
  return resealAll(env, tenantId, [...columnOf.keys()], (old, fresh) => {
    const column = columnOf.get(old) ?? "secret";
    return db.pg
      .update(table)
      .set({ [column]: fresh })
      .where(db.own(table, eq(table[column], old)));
  });
}
