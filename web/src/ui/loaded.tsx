import type { UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { showError } from "../lib/toasts.ts";
import { Button } from "./button.tsx";
import { ErrorState, Loading } from "./states.tsx";

interface LoadedProps<T> {
  query: Pick<UseQueryResult<T>, "data" | "error"> & { refetch(): unknown };
  children(data: T): ReactNode;
}

/** Shows a query's data, or else that it is loading or why it failed. */
export function Loaded<T>({ query: { data, error, refetch }, children }: LoadedProps<T>): ReactNode {
  if (data !== undefined) return children(data);
  return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
}

export function LoadMore({ list }: { list: UseInfiniteQueryResult }): ReactNode {
  const { t } = useTranslation();
  const load = (): unknown => list.fetchNextPage({ throwOnError: true }).catch(showError);
  return (
    list.hasNextPage && (
      <Button variant="ghost" className="my-1 w-full" busy={list.isFetchingNextPage} onClick={load}>
        {t("loadMore")}
      </Button>
    )
  );
}

interface LoadedListProps<T> {
  list: UseInfiniteQueryResult<T[]>;
  /** What to say when it has no items. */
  empty: string;
  /** Narrows the items that have been loaded. */
  filter?(item: T): boolean;
  children(items: T[]): ReactNode;
}

export function LoadedList<T>({ list, empty, filter = () => true, children }: LoadedListProps<T>): ReactNode {
  return (
    <>
      <Loaded query={list}>
        {(items) =>
          items.some(filter) ? (
            children(items.filter(filter))
          ) : (
            <p className="p-8 text-center text-muted">{empty}</p>
          )
        }
      </Loaded>
      <LoadMore list={list} />
    </>
  );
}
