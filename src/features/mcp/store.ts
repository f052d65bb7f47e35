import { eq } from "drizzle-orm";
import type { Workspace } from "../../core/platform/workspace.ts";
import { ApiError } from "../../shared/errors.ts";
import type { McpServer } from "../../shared/mcp.ts";
import { type ServerRow, mcpServers as table } from "./postgres-schema.ts";

type Reader = Pick<Workspace, "db">;

export const listServers = ({ db }: Reader): Promise<ServerRow[]> =>
  db.pg.select().from(table).where(db.own(table)).orderBy(table.name);

export async function findServer({ db }: Reader, name: string): Promise<ServerRow | undefined> {
  return (
    await db.pg
      .select()
      .from(table)
      .where(db.own(table, eq(table.name, name)))
  )[0];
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
