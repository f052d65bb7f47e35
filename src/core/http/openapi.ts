import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { ErrorBody } from "../../shared/errors.ts";
import { VERSION } from "../../shared/version.ts";
import type { Route } from "./route.ts";

type RequestConfig = NonNullable<RouteConfig["request"]>;

const FILE_BODY = {
  content: { "application/octet-stream": { schema: { type: "string", format: "binary" } } },
} as const;

function successOf({ reply, produces, redirects }: Route): RouteConfig["responses"] {
  if (redirects) return { 302: { description: "A redirect" } };
  if (reply) return { 200: { description: "Success", content: { "application/json": { schema: reply } } } };
  if (produces)
    return { 200: { description: "Success", content: { [produces]: { schema: { type: "string" } } } } };
  return { 204: { description: "Done" } };
}

export function openApiDocument(routes: Route[]) {
  const app = new OpenAPIHono();
  const registry = app.openAPIRegistry;
  registry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  registry.registerComponent("securitySchemes", "apiKey", {
    type: "apiKey",
    in: "header",
    name: "x-api-key",
  });
  for (const route of routes.filter(({ unlisted }) => !unlisted)) {
    const { operationId, tag, method, path, summary, access, body } = route;
    registry.registerPath({
      operationId,
      method: method.toLowerCase() as Lowercase<typeof method>,
      path,
      summary,
      tags: [tag],
      "x-access": access,
      security: access === "public" ? [] : [{ bearer: [] }, { apiKey: [] }],
      request: {
        params: route.params as RequestConfig["params"],
        query: route.query as RequestConfig["query"],
        body: route.takesFile ? FILE_BODY : body && { content: { "application/json": { schema: body } } },
      },
      responses: {
        ...successOf(route),
        ...(route.mayBeEmpty && { 204: { description: "Nothing new" } }),
        default: { description: "An error", content: { "application/json": { schema: ErrorBody } } },
      },
    });
  }
  return app.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "Signalbox", version: VERSION },
    servers: [{ url: "/" }],
  });
}
