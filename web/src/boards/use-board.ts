import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import type { Board, PathEdit } from "../../../src/modules/boards/contract/boards.ts";
import { api, hasStatus, queryClient } from "../lib/api.ts";
import { refresh, untilShown } from "../lib/queries.ts";
import { showError } from "../lib/toasts.ts";
import { boardPath } from "./panel-state.ts";

const POLL_MS = 3000;

/** Teammates' rights are not part of a revision, so now and then the whole board is read. */
const POLLS_PER_FULL_READ = 10;

const cached = (id: string): Board | undefined => queryClient.getQueryData([boardPath(id)]);

/** Replies can overtake each other. */
function newest(board: Board): Board {
  const known = cached(board.id);
  return known && known.revision > board.revision ? known : board;
}

/** Makes a request that is answered with the board, and shows that board. */
export async function changeBoard(method: string, path: string, body?: unknown): Promise<Board> {
  const board = await api.json<Board>(method, path, { body });
  queryClient.setQueryData([boardPath(board.id)], newest(board));
  void refresh("/boards");
  await untilShown();
  return board;
}

export function useBoard(id: string): UseQueryResult<Board> {
  const polls = useRef(0);
  return useQuery({
    queryKey: [boardPath(id)],
    refetchInterval: ({ state }) => !hasStatus(state.error, 404) && POLL_MS,
    async queryFn({ signal }) {
      const known = polls.current++ % POLLS_PER_FULL_READ === 0 ? undefined : cached(id);
      const response = await api.send("GET", boardPath(id), { query: { after: known?.revision }, signal });
      return newest(known && response.status === 204 ? known : await response.json());
    },
  });
}

export const widgetPath = (id: string): string => `nodes[?id='${id}']`;

export interface Editing {
  /** `seen` is the revision that was in view when the user began. It settles once the server has answered. */
  edit(edits: PathEdit[], seen?: number): Promise<void>;
  removeWidget(id: string): Promise<void>;
  connect(source: string, target: string, label?: string): Promise<void>;
  undo(to?: number): Promise<void>;
  hasConflict: boolean;
  dismissConflict(): void;
}

/** Sends the user's changes one after another. One that crosses another person's is dropped, and says so. */
export function useEditing({ id, revision, board }: Board): Editing {
  const [hasConflict, setConflict] = useState(false);
  const queue = useRef({ last: Promise.resolve(), ownRevisions: new Set<number>() }).current;
  const path = boardPath(id);

  function enqueue(seen: number, send: (revision: number) => Promise<Board>): Promise<void> {
    queue.last = queue.last.then(async () => {
      let base = seen;
      // The user has seen their own changes, even those that were still on their way.
      while (queue.ownRevisions.has(base + 1)) base++;
      try {
        const saved = await send(base);
        if (saved.revision > base) queue.ownRevisions.add(saved.revision);
        setConflict(false);
      } catch (error) {
        if (hasStatus(error, 409)) setConflict(true);
        else showError(error);
        await refresh(path);
      }
    });
    return queue.last;
  }

  const edit: Editing["edit"] = (edits, seen = revision) =>
    enqueue(seen, (base) => changeBoard("POST", `${path}/edits`, { edits, revision: base }));

  return {
    edit,
    removeWidget: (widgetId) =>
      enqueue(revision, (base) =>
        changeBoard("DELETE", `${path}/widgets/${encodeURIComponent(widgetId)}?revision=${base}`),
      ),
    connect(source, target, label) {
      let number = board.edges.length + 1;
      while (board.edges.some((edge) => edge.id === `edge-${number}`)) number++;
      return edit([
        { path: "edges", action: "append", value: { id: `edge-${number}`, source, target, label } },
      ]);
    },
    undo: (to) => enqueue(revision, (base) => changeBoard("POST", `${path}/undo`, { revision: base, to })),
    hasConflict,
    dismissConflict: () => setConflict(false),
  };
}
