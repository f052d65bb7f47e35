// The types of a call, worked out from its route's contract. A wrong path, parameter or field fails the type check.
import type { z } from "zod";
import type { AnyContract, Output, RouteContract } from "./route.ts";

export type Method = RouteContract["method"];

type ByMethod = {
  [M in Method]: { [Contract in Extract<AnyContract, { method: M }> as Contract["path"]]: Contract };
};

export type Path<M extends Method> = keyof ByMethod[M] & string;

type ParamNames<P> = P extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamNames<Rest> : never;

type Input<Contract, Part extends string> =
  Contract extends Record<Part, infer Schema> ? z.input<Schema> : never;

/** A query travels as text, so a caller may also give what the server would make of that text, such as a boolean. */
type Query<Contract> = {
  [Name in keyof Input<Contract, "query">]:
    | Input<Contract, "query">[Name]
    | Output<Contract, "query">[Name & keyof Output<Contract, "query">];
};

/** The option is refused if the route has no use for it, and may be left out if nothing in it is required. */
type Option<Name extends string, Value> = [Value] extends [never]
  ? { [_ in Name]?: undefined }
  : Record<never, never> extends Value
    ? { [_ in Name]?: Value }
    : { [_ in Name]: Value };

type OptionsOf<Contract, P> = Option<
  "params",
  [ParamNames<P>] extends [never] ? never : Record<ParamNames<P>, string>
> &
  Option<"query", Contract extends { query: unknown } ? Query<Contract> : never> &
  Option<"body", Contract extends { takesFile: true } ? Blob : Input<Contract, "body">> & {
    headers?: Record<string, string>;
    signal?: AbortSignal;
  };

export type Options<M extends Method, P extends Path<M>> = OptionsOf<ByMethod[M][P], P>;

/** For a function's last parameter, which is needed only if the route needs something. */
export type OptionsArgument<M extends Method, P extends Path<M>> =
  Record<never, never> extends Options<M, P> ? [options?: Options<M, P>] : [options: Options<M, P>];

export type Reply<M extends Method, P extends Path<M>> =
  Output<ByMethod[M][P], "reply"> | (ByMethod[M][P] extends { mayBeEmpty: true } ? undefined : never);

/** The paths that give a list a page at a time. */
export type ListPath = {
  [P in Path<"GET">]: Reply<"GET", P> extends { items: unknown[]; next: string | null } ? P : never;
}[Path<"GET">];

export type ItemOf<P extends ListPath> = Reply<"GET", P> extends { items: (infer Item)[] } ? Item : never;
