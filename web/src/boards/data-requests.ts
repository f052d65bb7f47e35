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

let early: { boardId: string; key?: string; reply?: Promise<BoardData> } | undefined;

const send = (board_id: string, body: DataRequest): Promise<BoardData> =>
  api.request("POST", "/boards/{board_id}/data", { params: { board_id }, body });

export function fetchBoardData(boardId: string, body: DataRequest): Promise<BoardData> {
  const reply = early?.boardId === boardId && early.key === JSON.stringify(body) ? early.reply : undefined;
  early = undefined;
  return reply ?? send(boardId, body);
}

/** Reads a board that is not yet known, and asks for what it will open with. The page reports any failure itself. */
export function fetchEarly(boardId: string): void {
  const queryKey = [boardPath(boardId)];
  if (early?.boardId === boardId || queryClient.getQueryData(queryKey)) return;
  const started: typeof early = { boardId };
  early = started;
  setTimeout(() => {
    if (early === started) early = undefined;
  }, EARLY_MS);
  api
    .request("GET", "/boards/{board_id}", { params: { board_id: boardId }, query: {} })
    .then((found) => {
      if (!found || early !== started) return;
      queryClient.setQueryData<Board>(queryKey, (known) => known ?? found);
      const ids = inFetchOrder(found.board)
        .slice(0, FIRST_WIDGETS)
        .map(({ id }) => id);
      const body = requestFor(viewIn(readAddress(), found.board), ids);
      started.key = JSON.stringify(body);
      started.reply = send(boardId, body);
      return started.reply;
    })
    .catch(() => {});
}
