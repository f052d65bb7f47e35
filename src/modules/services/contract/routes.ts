import { z } from "zod";
import { pageOf } from "../../../shared/common.ts";
import { LINK_PATH } from "../../../shared/connector-link.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { Connector, ConnectorName, IssuedConnector, NewConnector } from "./connectors.ts";
import { NewService, Service, ServiceChanges, ServiceStatus } from "./services.ts";

export const REGISTRY_ROUTES = defineRoutes("Services and changes", {
  listServices: {
    method: "GET",
    path: "/services",
    summary: "List the registered services",
    access: "viewer",
    reply: pageOf(Service),
  },
  registerService: {
    method: "POST",
    path: "/services",
    summary: "Register a service, and look for its description",
    access: "admin",
    body: NewService,
    reply: Service,
  },
  getService: {
    method: "GET",
    path: "/services/{name}",
    summary: "Get a service",
    access: "viewer",
    params: z.object({ name: z.string().max(100) }),
    reply: Service,
  },
  updateService: {
    method: "PATCH",
    path: "/services/{name}",
    summary: "Change a service",
    access: "admin",
    params: z.object({ name: z.string().max(100) }),
    body: ServiceChanges,
    reply: Service,
  },
  deleteService: {
    method: "DELETE",
    path: "/services/{name}",
    summary: "Remove a service and its credentials",
    access: "admin",
    params: z.object({ name: z.string().max(100) }),
  },
  refreshService: {
    method: "POST",
    path: "/services/{name}/refresh",
    summary: "Fetch a service's description again",
    access: "admin",
    params: z.object({ name: z.string().max(100) }),
    reply: Service,
  },
  setServiceSpec: {
    method: "PUT",
    path: "/services/{name}/spec",
    summary: "Upload an OpenAPI or Swagger document, as JSON or YAML",
    access: "admin",
    params: z.object({ name: z.string().max(100) }),
    takesFile: true,
    reply: Service,
  },
  getServiceStatus: {
    method: "GET",
    path: "/services/{name}/status",
    summary: "Check that a service answers",
    access: "viewer",
    params: z.object({ name: z.string().max(100) }),
    reply: ServiceStatus,
  },
  searchServiceReference: {
    method: "GET",
    path: "/services/{name}/reference",
    summary: "Search a service's reference",
    access: "viewer",
    params: z.object({ name: z.string().max(100) }),
    query: z.object({
      q: z.string().max(500).default(""),
      page: z.coerce.number().int().min(1).default(1),
    }),
    produces: "text/markdown",
  },
});

export const CONNECTOR_ROUTES = defineRoutes("Connectors", {
  listConnectors: {
    method: "GET",
    path: "/connectors",
    summary: "List the connectors, and whether each is online",
    access: "viewer",
    reply: pageOf(Connector),
  },
  createConnector: {
    method: "POST",
    path: "/connectors",
    summary: "Add a connector, and get its token",
    access: "admin",
    body: NewConnector,
    reply: IssuedConnector,
  },
  deleteConnector: {
    method: "DELETE",
    path: "/connectors/{connector}",
    summary: "Revoke a connector, and close its link",
    access: "admin",
    params: z.object({ connector: ConnectorName }),
  },
  openConnectorLink: {
    method: "GET",
    path: LINK_PATH,
    summary: "A connector's WebSocket, opened with its own token",
    access: "public",
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    registry: typeof REGISTRY_ROUTES;
    connector: typeof CONNECTOR_ROUTES;
  }
}
