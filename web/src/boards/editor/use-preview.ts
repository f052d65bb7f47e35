import { queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Preview, PreviewRequest, WidgetData } from "../../../../src/modules/boards/contract/boards.ts";
import { api, queryClient } from "../../lib/api.ts";
import { useDebounced } from "../../lib/use-debounced.ts";

const FRESH_MS = 30_000;

/** The board, with the filters and the range that are in view. */
export type PreviewScope = Partial<Pick<PreviewRequest, "board_id" | "filters" | "time_range">>;

type Request = PreviewScope & Partial<Pick<PreviewRequest, "data">>;

const previewQuery = (request: Request) =>
  queryOptions({
    queryKey: ["widget-preview", request],
    queryFn: ({ signal }) =>
      api.request("POST", "/boards/preview", {
        body: { ...request, data: request.data as WidgetData },
        signal,
      }),
    enabled: request.data !== undefined,
    staleTime: FRESH_MS,
    gcTime: FRESH_MS,
    retry: false,
    refetchOnWindowFocus: false,
  });

export interface Previewed {
  /** The last rows that were read, which stay while the query is half typed. */
  rows: Preview | undefined;
  error: unknown;
  /** The rows are not yet those of what is typed. */
  isBehind: boolean;
  refetch(): void;
  /** Waits for the rows of what is typed. It gives nothing if they cannot be read. */
  latest(): Promise<Preview | undefined>;
}

/** A source's rows, read when typing pauses. */
export function usePreview(request: Request): Previewed {
  const text = JSON.stringify(request);
  const paused = useDebounced(text);
  const query = useQuery(previewQuery(JSON.parse(paused)));
  const [last, setLast] = useState<Preview>();
  if (query.data && query.data !== last) setLast(query.data);
  const isAsked = request.data !== undefined;
  return {
    rows: isAsked ? (query.data ?? last) : undefined,
    error: isAsked && text === paused ? query.error : null,
    isBehind: isAsked && (text !== paused || query.isFetching),
    refetch: () => void query.refetch(),
    latest: async () =>
      isAsked ? queryClient.fetchQuery(previewQuery(JSON.parse(text))).catch(() => undefined) : undefined,
  };
}
