import type { Context, MiddlewareHandler } from "hono";
import type { Actor } from "../platform/actor.ts";
import type { Env } from "../platform/env.ts";
import { newId } from "../platform/ids.ts";
import { isLogged, log } from "../platform/log.ts";

export type App = { Bindings: Env; Variables: { route?: string; actor?: Actor } };

const THREAD_AND_RUN = /^\/threads\/([\da-f-]{36})(?:\/runs\/([\da-f-]{36}))?/;

/** The route's pattern, such as `/threads/{thread_id}`. A path or a query may hold anything, so neither is logged. */
export const routeOf = (c: Context<App>): string =>
  c.get("route") ?? (c.req.path.startsWith("/app") ? "/app" : "none");

async function logAfter(c: Context<App>, answered: Promise<void>): Promise<void> {
  const startedAt = Date.now();
  await answered;
  const { status, headers } = c.res;
  const level = status < 400 ? "info" : "warn";
  if (!isLogged(c.env, level)) return;
  const request_id = headers.get("x-request-id") ?? newId();
  c.header("x-request-id", request_id);
  const [, thread_id, run_id] = THREAD_AND_RUN.exec(headers.get("content-location") ?? c.req.path) ?? [];
  const actor = c.get("actor");
  log(c.env, level, "request", {
    request_id,
    method: c.req.method,
    route: routeOf(c),
    status,
    ms: Date.now() - startedAt,
    tenant_id: actor?.tenantId,
    user_id: actor?.userId,
    thread_id,
    run_id,
  });
}

/** Logs each request when its reply begins. */
export const logRequests: MiddlewareHandler<App> = (c, next) =>
  isLogged(c.env, "warn") ? logAfter(c, next()) : next();
