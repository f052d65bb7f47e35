import { eq } from "drizzle-orm";
import type { MemberContext } from "../../../../core/http/route.ts";
import { connectorStub } from "../../../../core/platform/connector.ts";
import { type TenantDatabase, tenantDatabase } from "../../../../core/platform/database.ts";
import type { Env } from "../../../../core/platform/env.ts";
import { newId } from "../../../../core/platform/ids.ts";
import { digest } from "../../../../core/platform/secrets.ts";
import { newToken, tenantIdOf } from "../../../../core/tenants/tokens.ts";
import type { ConnectorState } from "../../../../shared/connectors.ts";
import { ApiError } from "../../../../shared/errors.ts";
import type { Connector, IssuedConnector } from "../../contract/connectors.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { type ConnectorRow, connectors } from "./postgres-schema.ts";

const viewOf = ({ id, name, created_at }: ConnectorRow, state: ConnectorState): Connector => ({
  id,
  name,
  created_at: created_at.toISOString(),
  ...state,
});

export const connectorRows = (db: TenantDatabase): Promise<ConnectorRow[]> =>
  db.pg.select().from(connectors).where(db.own(connectors)).orderBy(connectors.name);

export async function listConnectors(env: Env, tenantId: string): Promise<Connector[]> {
  const rows = await connectorRows(tenantDatabase(env, tenantId));
  return Promise.all(
    rows.map(async (row) => viewOf(row, await connectorStub(env, tenantId, row.id).state())),
  );
}

export async function requireConnector(db: TenantDatabase, name: string): Promise<ConnectorRow> {
  const rows = await connectorRows(db);
  const found = rows.find((row) => row.name === name);
  if (found) return found;
  const advice =
    rows.length > 0
      ? `The connectors are: ${rows.map((row) => row.name).join(", ")}.`
      : "An admin can add one on the Services page.";
  throw new ApiError("not_found", `There is no connector "${name}". ${advice}`);
}

export async function connectorWithToken(env: Env, token: string): Promise<ConnectorRow | undefined> {
  const tenantId = tenantIdOf("connector", token);
  if (!tenantId) return undefined;
  const db = tenantDatabase(env, tenantId);
  const matches = db.own(connectors, eq(connectors.token_digest, digest(token)));
  return (await db.pg.select().from(connectors).where(matches))[0];
}

export async function addConnector(
  { env, workspace }: MemberContext,
  name: string,
): Promise<IssuedConnector> {
  const { db } = workspace;
  if ((await connectorRows(db)).length >= SERVICE_LIMITS.connectors)
    throw new ApiError("conflict", `A team may have ${SERVICE_LIMITS.connectors} connectors at most.`, {
      reason: "limit_reached",
    });
  const token = newToken("connector", db.tenantId);
  const row = {
    tenant_id: db.tenantId,
    id: newId(),
    name,
    token_digest: digest(token),
    created_at: new Date(),
  };
  const isAdded = await workspace.commit(
    { type: "connector_changed", payload: { action: "added", id: row.id, name } },
    db.pg.insert(connectors).values(row).onConflictDoNothing(),
  );
  if (!isAdded)
    throw new ApiError("conflict", `There is already a connector named ${name}. Choose another name.`, {
      reason: "already_exists",
    });
  await connectorStub(env, db.tenantId, row.id).open();
  return { ...viewOf(row, { online: false, last_seen: null, offer: null }), token };
}

export async function revokeConnector({ env, workspace }: MemberContext, name: string): Promise<void> {
  const { db } = workspace;
  const { id } = await requireConnector(db, name);
  // Close the link first, so that a failure in between cannot leave a working connector that is not listed.
  await connectorStub(env, db.tenantId, id).revoke();
  await workspace.commit(
    { type: "connector_changed", payload: { action: "revoked", id, name } },
    db.pg.delete(connectors).where(db.own(connectors, eq(connectors.id, id))),
  );
}

export async function revokeAll(env: Env, tenantId: string): Promise<void> {
  for (const { id } of await connectorRows(tenantDatabase(env, tenantId)))
    await connectorStub(env, tenantId, id).revoke();
}
