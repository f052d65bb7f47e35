import { presentedKey, requireUnrestricted } from "../../../../core/http/authenticate.ts";
import { implement, type OpenContext } from "../../../../core/http/route.ts";
import { connectorStub } from "../../../../core/platform/connector.ts";
import { onePage } from "../../../../shared/common.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { CONNECTOR_ROUTES } from "../../contract/routes.ts";
import { addConnector, connectorWithToken, listConnectors, revokeConnector } from "./store.ts";

async function acceptLink({ env, request }: OpenContext): Promise<Response> {
  const connector = await connectorWithToken(env, presentedKey(request) ?? "");
  if (!connector) throw new ApiError("unauthorized", "The connector's token is wrong or revoked.");
  if (request.headers.get("upgrade")?.toLowerCase() !== "websocket")
    throw new ApiError("invalid_request", "This is a WebSocket, for `signalbox connect`.");
  return connectorStub(env, connector.tenant_id, connector.id).fetch(request);
}

export const connectorRoutes = implement(CONNECTOR_ROUTES, {
  listConnectors: async (c) => onePage(await listConnectors(c.env, c.actor.tenantId)),

  createConnector: (c) => {
    requireUnrestricted(c);
    return addConnector(c, c.body.name);
  },

  deleteConnector: (c) => revokeConnector(c, c.params.connector),

  openConnectorLink: acceptLink,
});
