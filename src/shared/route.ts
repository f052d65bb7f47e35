import type { z } from "zod";
import type { Role } from "./tenants.ts";

/** Who may call a route: anyone, the operator, or a tenant's member with at least this role. */
export type Access = "public" | "operator" | Role;

/** Drives a route's access check, its validation, its entry in the reference, and the types on both sides. */
export interface RouteContract {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** With `{name}` for a parameter, as in OpenAPI. */
  path: string;
  summary: string;
  access: Access;
  /** Answers even while the tenant is suspended. */
  whileSuspended?: boolean;
  params?: z.ZodType;
  query?: z.ZodType;
  body?: z.ZodType;
  /** The body is a file, which the handler reads for itself. */
  takesFile?: boolean;
  /** The JSON reply. With neither this nor `produces`, the route answers 204. */
  reply?: z.ZodType;
  /** It answers 204 in place of its reply when there is nothing new. */
  mayBeEmpty?: boolean;
  /** The media type of a reply that is not JSON. */
  produces?: string;
  redirects?: boolean;
  /** Left out of the reference. */
  unlisted?: boolean;
}

export interface RouteGroup<Contracts = Record<string, RouteContract>> {
  /** The heading in the API reference. */
  tag: string;
  /** By `operationId`. */
  contracts: Contracts;
}

export const defineRoutes = <const Contracts extends Record<string, RouteContract>>(
  tag: string,
  contracts: Contracts,
): RouteGroup<Contracts> => ({ tag, contracts });

/** Each file of contracts adds its groups here with `declare module`, which is how the client learns their types. */
// biome-ignore lint/suspicious/noEmptyInterface: it is filled by declaration merging
export interface RouteGroups {}

type ContractsOf<Group> = Group extends RouteGroup<infer Contracts> ? Contracts[keyof Contracts] : never;

export type AnyContract = ContractsOf<RouteGroups[keyof RouteGroups]>;

/** What one of a contract's schemas gives, or `Otherwise` if it has no such schema. */
export type Output<Contract, Part extends keyof RouteContract, Otherwise = undefined> =
  Contract extends Record<Part, infer Schema> ? z.output<Schema> : Otherwise;
