import { eq } from "drizzle-orm";
import { tenantDatabase } from "../../../core/platform/database.ts";
import type { Env } from "../../../core/platform/env.ts";
import { resealAll } from "../../../core/platform/sealing.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { McpServer } from "../contract/mcp.ts";
import { type ServerRow, mcpServers as table } from "./postgres-schema.ts";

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

export const viewOf = ({
  name,
  url,
  description,
  secret,
  agents,
  tools,
  updated_at,
}: ServerRow): McpServer => ({
  name,
  url,
  description,
  has_token: secret !== null,
  agents,
  tools,
  updated_at: updated_at.toISOString(),
});

export async function resealTokens(env: Env, tenantId: string): Promise<number> {
  const db = tenantDatabase(env, tenantId);
  const secrets = (await listServers({ db })).map(({ secret }) => secret);
  return resealAll(env, tenantId, secrets, (old, secret) =>
    db.pg
      .update(table)
      .set({ secret })
      .where(db.own(table, eq(table.secret, old))),
  );
}
