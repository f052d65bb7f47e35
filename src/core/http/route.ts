import type { z } from "zod";
import type { Role } from "../../shared/tenants.ts";
import type { Catalog } from "../engine/agents.ts";
import type { Env } from "../platform/env.ts";
import type { Workspace } from "../platform/workspace.ts";
import type { Caller } from "../tenants/credentials.ts";
import type { TenantStub } from "../tenants/object.ts";

/** Who may call a route: anyone, the operator, or a tenant's member with at least this role. */
export type Access = "public" | "operator" | Role;

export interface OpenContext {
  env: Env;
  request: Request;
  catalog: Catalog;
}

export interface MemberContext extends OpenContext, Caller {
  tenant: TenantStub;
  workspace: Workspace;
}

interface Contract<A extends Access, Params, Query, Body, Reply> {
  method: "get" | "post" | "put" | "patch" | "delete";
  /** With `{name}` for a parameter, as in OpenAPI. */
  path: string;
  summary: string;
  access: A;
  /** Answers even while the tenant is suspended. */
  whileSuspended?: boolean;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The body is a file, which the handler reads for itself. */
  takesFile?: boolean;
  /** The JSON reply. With neither this nor `produces`, the route answers 204. */
  reply?: z.ZodType<Reply>;
  /** The media type of a reply that is not JSON. */
  produces?: string;
  redirects?: boolean;
  /** Left out of the reference. */
  unlisted?: boolean;
}

type Handler<A extends Access, Params, Query, Body, Reply> = (
  context: (A extends Role ? MemberContext : OpenContext) & { params: Params; query: Query; body: Body },
) => NoInfer<Reply> | Response | Promise<NoInfer<Reply> | Response>;

export interface Route extends Contract<Access, unknown, unknown, unknown, unknown> {
  handle(context: OpenContext & { params: unknown; query: unknown; body: unknown }): unknown;
}

/** Declares a route. Its contract drives the access check, the validation, the types and the reference. */
export function route<A extends Access, Params, Query, Body, Reply = void>(
  contract: Contract<A, Params, Query, Body, Reply>,
  handle: Handler<A, Params, Query, Body, Reply>,
): Route {
  return { ...contract, handle: handle as Route["handle"] };
}

/** The address of one of the service's own paths, as the people who use it reach it. */
export const publicUrl = ({ env, request }: OpenContext, path: string): string =>
  new URL(path, env.SIGNALBOX_PUBLIC_URL ?? request.url).href;
