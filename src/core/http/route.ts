import type { Output, RouteContract, RouteGroup } from "../../shared/route.ts";
import type { Role } from "../../shared/tenants.ts";
import type { AppContext, Member } from "../tenants/member.ts";

export interface OpenContext extends AppContext {
  request: Request;
}

export interface MemberContext extends OpenContext, Member {}

type Context<Contract extends RouteContract> = (Contract["access"] extends Role
  ? MemberContext
  : OpenContext) & {
  params: Output<Contract, "params">;
  query: Output<Contract, "query">;
  body: Output<Contract, "body">;
};

type Reply<Contract> = Output<Contract, "reply", void> | Response;

type Handlers<Contracts extends Record<string, RouteContract>> = {
  [Id in keyof Contracts]: (
    context: Context<Contracts[Id]>,
  ) => Reply<Contracts[Id]> | Promise<Reply<Contracts[Id]>>;
};

export interface Route extends RouteContract {
  operationId: string;
  tag: string;
  handle(context: OpenContext & { params: unknown; query: unknown; body: unknown }): unknown;
}

/** Gives each contract of a group its handler, which is called once access is checked and the input is valid. */
export const implement = <Contracts extends Record<string, RouteContract>>(
  { tag, contracts }: RouteGroup<Contracts>,
  handlers: NoInfer<Handlers<Contracts>>,
): Route[] =>
  Object.entries(contracts).map(([operationId, contract]) => ({
    ...contract,
    operationId,
    tag,
    handle: handlers[operationId] as Route["handle"],
  }));

/** A route that is no part of the API, such as a page, and so is in neither the reference nor the client. */
export const unlistedRoute = (
  contract: Pick<RouteContract, "method" | "path" | "access">,
  handle: () => Response,
): Route => ({ ...contract, summary: "", operationId: "", tag: "", unlisted: true, handle });

/** The address of one of the service's own paths, as the people who use it reach it. */
export const publicUrl = ({ env, request }: OpenContext, path: string): string =>
  new URL(path, env.SIGNALBOX_PUBLIC_URL ?? request.url).href;

export const idempotencyKeyOf = ({ request }: OpenContext): string | undefined =>
  request.headers.get("idempotency-key") || undefined;
