import { z } from "zod";
import { presentedKey, requireUnrestricted } from "../../core/http/authenticate.ts";
import { type OpenContext, type Route, route } from "../../core/http/route.ts";
import { connectorStub } from "../../core/platform/connector.ts";
import { onePage, pageOf } from "../../shared/common.ts";
import { LINK_PATH } from "../../shared/connector-link.ts";
import { Connector, ConnectorName, IssuedConnector, NewConnector } from "../../shared/connectors.ts";
import { ApiError } from "../../shared/errors.ts";
import { addConnector, connectorWithToken, listConnectors, revokeConnector } from "./store.ts";

async function acceptLink({ env, request }: OpenContext): Promise<Response> {
  const connector = await connectorWithToken(env, presentedKey(request) ?? "");
  if (!connector) throw new ApiError("unauthorized", "The connector's token is wrong or revoked.");
  if (request.headers.get("upgrade")?.toLowerCase() !== "websocket")
    throw new ApiError("invalid_request", "This is a WebSocket, for `signalbox connect`.");
  return connectorStub(env, connector.tenant_id, connector.id).fetch(request);
}

export const routes: Route[] = [
  route(
    {
      method: "get",
      path: "/connectors",
      summary: "List the connectors, and whether each is online",
      access: "viewer",
      reply: pageOf(Connector),
    },
    async (c) => onePage(await listConnectors(c.env, c.actor.tenantId)),
  ),
  route(
    {
      method: "post",
      path: "/connectors",
      summary: "Add a connector, and get its token",
      access: "admin",
      body: NewConnector,
      reply: IssuedConnector,
    },
    (c) => {
      requireUnrestricted(c);
      return addConnector(c, c.body.name);
    },
  ),
  route(
    {
      method: "delete",
      path: "/connectors/{connector}",
      summary: "Revoke a connector, and close its link",
      access: "admin",
      params: z.object({ connector: ConnectorName }),
    },
    (c) => revokeConnector(c, c.params.connector),
  ),
  route(
    {
      method: "get",
      path: LINK_PATH,
      summary: "A connector's WebSocket, opened with its own token",
      access: "public",
    },
    acceptLink,
  ),
];
