import { mapValues, once, sortBy } from "es-toolkit";
import { type Context, Hono } from "hono";
import { cors } from "hono/cors";
import { ApiError, type ErrorBody, parseOrRefuse } from "../../shared/errors.ts";
import { REFERENCE_ROUTES } from "../../shared/routes/status.ts";
import { newId } from "../platform/ids.ts";
import { publicError } from "../platform/log.ts";
import type { Registry } from "../tenants/registry.ts";
import { authenticate } from "./authenticate.ts";
import { discardBody, readJson } from "./body.ts";
import { openApiDocument } from "./openapi.ts";
import { type App, logRequests, routeOf } from "./request-log.ts";
import { implement, type Route } from "./route.ts";

/** A repeated key gives a list. An empty value counts as absent, which is how Python clients send `None`. */
const queryOf = (c: Context<App>): unknown =>
  mapValues(c.req.queries(), (values) => (values?.length === 1 ? values[0] || undefined : values));

async function serve(
  c: Context<App>,
  { params, query, body, ...route }: Route,
  registry: Registry,
): Promise<Response> {
  const request = c.req.raw;
  c.set("route", route.path);
  const context = await authenticate({ ...registry, env: c.env, request }, route);
  if ("actor" in context) c.set("actor", context.actor);
  const reply = await route.handle({
    ...context,
    params: params && parseOrRefuse(params, c.req.param()),
    query: query && parseOrRefuse(query, queryOf(c)),
    body: body && parseOrRefuse(body, await readJson(request)),
  });
  if (reply instanceof Response) return reply;
  return route.reply ? Response.json(reply) : new Response(null, { status: 204 });
}

async function refuse(error: unknown, c: Context<App>): Promise<Response> {
  await discardBody(c.req.raw);
  const request_id = newId();
  const {
    code,
    message,
    status,
    retryAfterSeconds = 1,
    topUpUrl,
    reason,
    issues,
  } = publicError(error, { request_id, route: routeOf(c) });
  const body: ErrorBody = { error: code, message, request_id, reason, issues, top_up_url: topUpUrl };
  return c.json(body, status, {
    "x-request-id": request_id,
    ...(status === 429 && { "retry-after": String(retryAfterSeconds) }),
  });
}

/** Sorts a fixed word before a parameter, so that /threads/prune is never read as an id. */
const precedence = ({ path }: Route): string => path.replaceAll("{", "~");

export function createApp(registry: Registry, routes: Route[]): Hono<App> {
  const all: Route[] = [
    ...routes,
    ...implement(REFERENCE_ROUTES, {
      getOpenApiDocument: once(() => ({ paths: {}, ...openApiDocument(all) })),
    }),
  ];

  const app = new Hono<App>();
  app.use(logRequests);
  // A browser never adds a key to a request by itself. A tenant that lists its origins is held to them later.
  app.use(cors({ exposeHeaders: ["content-location", "x-pagination-next", "retry-after"], maxAge: 600 }));
  for (const each of sortBy(all, [precedence])) {
    app.on(each.method, each.path.replace(/\{(\w+)\}/g, ":$1"), (c) => serve(c, each, registry));
  }
  app.notFound((c) => {
    const message = `There is no route for ${c.req.method} ${c.req.path}. /openapi.json lists them all.`;
    return refuse(new ApiError("not_found", message), c);
  });
  app.onError(refuse);
  return app;
}
