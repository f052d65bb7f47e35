// Asks for a board's data. It is apart from what draws the board, so that the first request need not wait for that code.

import type {
  Board,
  BoardData,
  BoardDocument,
  DataRequest,
  Widget,
} from "../../../src/modules/boards/contract/boards.ts";
import { api, queryClient } from "../lib/api.ts";
import { readAddress } from "./address.ts";
import { boardPath } from "./panel-state.ts";
import { type View, viewIn } from "./view.ts";

export const FIRST_WIDGETS = 32;

/** After this long, an early request that nothing took is let go. */
const EARLY_MS = 10_000;

/** The widgets at the top left come first, since a board opens there. */
export const inFetchOrder = ({ nodes }: BoardDocument): Widget[] =>
  nodes.toSorted(({ position: a }, { position: b }) => a.x + a.y - b.x - b.y);

/** Each service is asked for apart, so that one that is slow holds up only its own widgets. */
export const byService = <Item>(items: Item[], widgetOf: (item: Item) => Widget | undefined): Item[][] => [
  ...Map.groupBy(items, (item) => widgetOf(item)?.data?.service).values(),
];

export const requestFor = (
  { filters, range, refresh }: View,
  widget_ids: string[],
  isForced = false,
): DataRequest => ({
  widget_ids,
  filters,
  time_range: range,
  max_age: isForced ? 0 : refresh === "off" ? undefined : refresh,
});

/** `replies` are by the JSON of their requests. */
let early: { boardId: string; replies: Map<string, Promise<BoardData>> } | undefined;

const send = (board_id: string, body: DataRequest): Promise<BoardData> =>
  api.request("POST", "/boards/{board_id}/data", { params: { board_id }, body });

export function fetchBoardData(boardId: string, body: DataRequest): Promise<BoardData> {
  const key = JSON.stringify(body);
  const reply = early?.boardId === boardId ? early.replies.get(key) : undefined;
  if (!reply || early?.replies.size === 1) early = undefined;
  early?.replies.delete(key);
  return reply ?? send(boardId, body);
}

/** Reads a board that is not yet known, and asks for what it will open with. The page reports any failure itself. */
export function fetchEarly(boardId: string): void {
  const queryKey = [boardPath(boardId)];
  if (early?.boardId === boardId || queryClient.getQueryData(queryKey)) return;
  const started: typeof early = { boardId, replies: new Map() };
  early = started;
  setTimeout(() => {
    if (early === started) early = undefined;
  }, EARLY_MS);
  api
    .request("GET", "/boards/{board_id}", { params: { board_id: boardId }, query: {} })
    .then((found) => {
      if (!found || early !== started) return;
      queryClient.setQueryData<Board>(queryKey, (known) => known ?? found);
      const view = viewIn(readAddress(), found.board);
      for (const widgets of byService(inFetchOrder(found.board).slice(0, FIRST_WIDGETS), (each) => each)) {
        const body = requestFor(
          view,
          widgets.map(({ id }) => id),
        );
        started.replies.set(JSON.stringify(body), send(boardId, body));
      }
      return Promise.all(started.replies.values());
    })
    .catch(() => {});
}
