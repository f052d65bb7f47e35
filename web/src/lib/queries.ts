import {
  infiniteQueryOptions,
  notifyManager,
  queryOptions,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import { type Client, fillPath, type RequestOptions } from "../../../src/shared/client.ts";
import type {
  ItemOf,
  ListPath,
  Method,
  OptionsArgument,
  Path,
  Reply,
} from "../../../src/shared/client-types.ts";
import { api, queryClient } from "./api.ts";

// A reply is cached under its filled-in path, so code that changes something can name what to read again.

type Parents<P> = P extends `/${infer Head}/${infer Rest}`
  ? `/${Head}` | `/${Head}${Parents<`/${Rest}`>}`
  : P & string;

/** A route's path, or the start of one, such as `/network`. */
export type PathPrefix = Parents<{ [M in Method]: Path<M> }[Method]>;

type Place = Pick<RequestOptions, "params">;

/** Reads again whatever is cached under `path` or a path below it. */
export const refreshUnder = (path: PathPrefix, { params }: Place = {}): Promise<void> =>
  queryClient.invalidateQueries({
    predicate: ({ queryKey }) => `${queryKey[0]}/`.startsWith(`${fillPath(path, params)}/`),
  });

export const refresh = (path: PathPrefix, { params }: Place = {}): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: [fillPath(path, params)] });

/** Resolves once components have been told of the cache's changes. A form that drops its draft sooner shows the old value for a moment. */
export const untilShown = (): Promise<void> => new Promise((resolve) => notifyManager.schedule(resolve));

const filledPath = (path: string, [options]: [object?]): string => fillPath(path, Object(options).params);

/** Adds to a call's options, which keep their type. */
function withOptions<Given extends [object?]>(given: Given, { signal, query }: RequestOptions): Given {
  const options: RequestOptions = { ...given[0] };
  return Object.assign([], given, [{ ...options, signal, query: { ...options.query, ...query } }]);
}

/** The cached forms of `client.request`, with the same paths and options. */
export function queriesOn(client: () => Client) {
  const getQuery = <P extends Path<"GET">>(path: P, ...given: OptionsArgument<"GET", P>) =>
    queryOptions({
      queryKey: [filledPath(path, given), given[0]?.query],
      queryFn: ({ signal }) => client().request("GET", path, ...withOptions(given, { signal })),
    });

  const listQuery = <P extends ListPath>(path: P, ...given: OptionsArgument<"GET", P>) =>
    infiniteQueryOptions({
      queryKey: [filledPath(path, given), "list", given[0]?.query],
      initialPageParam: "",
      queryFn: ({ pageParam, signal }): Promise<{ items: ItemOf<P>[]; next: string | null }> =>
        client()
          .fetch("GET", path, ...withOptions(given, { signal, query: { cursor: pageParam || undefined } }))
          .then((response) => response.json()),
      getNextPageParam: ({ next }) => next,
      select: ({ pages }) => pages.flatMap(({ items }) => items),
    });

  /** Makes a change, then reads again whatever is cached under its path or a path above it. */
  async function change<M extends Method, P extends Path<M>>(
    method: M,
    path: P,
    ...given: OptionsArgument<M, P>
  ): Promise<Reply<M, P>> {
    const reply = await client().request(method, path, ...given);
    await queryClient.invalidateQueries({
      predicate: ({ queryKey }) => `${filledPath(path, given)}/`.startsWith(`${queryKey[0]}/`),
    });
    await untilShown();
    return reply;
  }

  return { getQuery, listQuery, change };
}

export const { getQuery, listQuery, change } = queriesOn(() => api);

export const useGet = <P extends Path<"GET">>(
  path: P,
  ...given: OptionsArgument<"GET", P>
): UseQueryResult<Reply<"GET", P>> => useQuery(getQuery(path, ...given));

/** A list, read a page at a time. `data` is all the items so far. */
export const useList = <P extends ListPath>(
  path: P,
  ...given: OptionsArgument<"GET", P>
): UseInfiniteQueryResult<ItemOf<P>[]> => useInfiniteQuery(listQuery(path, ...given));
