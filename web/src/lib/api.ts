import { QueryCache, QueryClient } from "@tanstack/react-query";
import { createClient, fillPath, RequestError, type RequestOptions } from "../../../src/shared/client.ts";
import type { Method, OptionsArgument, Path } from "../../../src/shared/client-types.ts";
import { SCOPE_HEADER } from "../../../src/shared/page-scope.ts";

/** Goes with every request, and names the team and user that the page shows. Empty until someone is signed in. */
export const pageHeaders: { [SCOPE_HEADER]?: string } = {};

export const api = createClient(location.origin, undefined, pageHeaders);

/** Sends no page scope, so it acts as whoever the browser is signed in as now. Another window may have changed that. */
export const browserApi = createClient(location.origin);

export const ME_KEY = ["/me", "browser"];

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof RequestError && error.status === status;

export const refreshMe = (): Promise<void> => queryClient.invalidateQueries({ queryKey: ME_KEY });

/** A refusal may mean that the sign-in has ended or the team is suspended, so `/me` is read again to find out. */
export function recheckSignIn(error: unknown): void {
  const isSuspended = error instanceof RequestError && error.code === "tenant_suspended";
  if (hasStatus(error, 401) || isSuspended) void refreshMe();
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: recheckSignIn }),
  defaultOptions: {
    // A server on this machine can be reached while the browser thinks it is offline.
    queries: { networkMode: "always", retry: (failures, error) => failures < 1 && hasStatus(error, 0) },
    mutations: { networkMode: "always" },
  },
});

/** A route's address, for a link or an upload. The arguments are those of `api.request`. */
export function apiUrl<M extends Method, P extends Path<M>>(
  _method: M,
  path: P,
  ...[options]: OptionsArgument<M, P>
): string {
  const { params, query = {} }: RequestOptions = Object(options);
  const given = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, String(value)]),
  );
  return fillPath(path, params) + (given.length > 0 ? `?${new URLSearchParams(given)}` : "");
}
