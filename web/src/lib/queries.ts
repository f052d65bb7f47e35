import {
  infiniteQueryOptions,
  notifyManager,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { Client, RequestOptions } from "../../../src/shared/client.ts";
import type { Page as ListPage } from "../../../src/shared/common.ts";
import { api, queryClient } from "./api.ts";

// A reply is cached under its path, so whoever changes something can name what to read again.

type Query = RequestOptions["query"];

export const useGet = <T>(path: string, query?: Query, client: Client = api): UseQueryResult<T> =>
  useQuery({
    queryKey: [path, query],
    queryFn: ({ signal }) => client.json<T>("GET", path, { query, signal }),
  });

export const listQuery = <T>(path: string, query?: Query, client: Client = api) =>
  infiniteQueryOptions({
    queryKey: [path, "list", query],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam: cursor, signal }) =>
      client.json<ListPage<T>>("GET", path, { query: { ...query, cursor }, signal }),
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });

/** A list, read a page at a time. `data` is all the items so far. */
export const useList = <T>(path: string, query?: Query, client?: Client): UseInfiniteQueryResult<T[]> =>
  useInfiniteQuery(listQuery<T>(path, query, client));

/** Reads again whatever is cached under `path` or a path below it. */
export const refreshUnder = (path: string): Promise<void> =>
  queryClient.invalidateQueries({ predicate: ({ queryKey }) => `${queryKey[0]}/`.startsWith(`${path}/`) });

export const refresh = (path: string): Promise<void> => queryClient.invalidateQueries({ queryKey: [path] });

/** Components hear of the cache's changes a moment late. A draft that is dropped sooner shows the old value again. */
export const untilShown = (): Promise<void> => new Promise((resolve) => notifyManager.schedule(resolve));

/** Makes a change, then reads again whatever is cached under `path` or a path above it. */
export async function change<T>(
  method: string,
  path: string,
  body?: unknown,
  client: Client = api,
): Promise<T> {
  const reply = await client.json<T>(method, path, { body });
  await queryClient.invalidateQueries({
    predicate: ({ queryKey }) => `${path}/`.startsWith(`${queryKey[0]}/`),
  });
  await untilShown();
  return reply;
}
