import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { useRef, useState } from "react";
import type { Board, PathEdit } from "../../../src/modules/boards/contract/boards.ts";
import { RequestError } from "../../../src/shared/client.ts";
import { api, hasStatus, queryClient } from "../lib/api.ts";
import { refresh, untilShown } from "../lib/queries.ts";
import { showError } from "../lib/toasts.ts";
import { boardPath } from "./panel-state.ts";

const POLL_MS = 3000;

/** Teammates' rights are not part of a revision, so now and then the whole board is read. */
const POLLS_PER_FULL_READ = 10;

const cached = (id: string): Board | undefined => queryClient.getQueryData([boardPath(id)]);

/** The newer of this board and the cached one, since replies can arrive out of order. */
function newest(board: Board): Board {
  const known = cached(board.id);
  return known && known.revision > board.revision ? known : board;
}

/** Shows the board that a change is answered with. */
export async function changeBoard(request: Promise<Board>): Promise<Board> {
  const board = await request;
  queryClient.setQueryData([boardPath(board.id)], newest(board));
  void refresh("/boards");
  await untilShown();
  return board;
}

/** Saves edits that were made on `revision`, and shows the result. */
export const saveEdits = (
  { id, revision }: Pick<Board, "id" | "revision">,
  edits: PathEdit[],
): Promise<Board> =>
  changeBoard(
    api.request("POST", "/boards/{board_id}/edits", { params: { board_id: id }, body: { edits, revision } }),
  );

export function useBoard(id: string): UseQueryResult<Board> {
  const polls = useRef(0);
  return useQuery({
    queryKey: [boardPath(id)],
    refetchInterval: ({ state }) => !hasStatus(state.error, 404) && POLL_MS,
    async queryFn({ signal }) {
      const known = polls.current++ % POLLS_PER_FULL_READ === 0 ? undefined : cached(id);
      const board = await api.request("GET", "/boards/{board_id}", {
        params: { board_id: id },
        query: { after: known?.revision },
        signal,
      });
      // The server sends nothing only when `known` is still the newest revision.
      const latest = board ?? known;
      if (!latest) throw new Error(t("missing", { ns: "boards" }));
      return newest(latest);
    },
  });
}

export const widgetPath = (id: string): string => `nodes[?id='${id}']`;

/** What a teammate's change was in the way of. */
type Conflict = "edit" | "undo" | "redo" | "nothing_left";

export interface Editing {
  /** `seen` is the revision that was in view when the user began. Resolves once the server has answered. */
  edit(edits: PathEdit[], seen?: number): Promise<void>;
  removeWidget(id: string): Promise<void>;
  connect(source: string, target: string, label?: string): Promise<void>;
  takeBack(action: "undo" | "redo", skipsConflicts?: boolean): Promise<void>;
  restore(revision: number): Promise<void>;
  conflict: Conflict | undefined;
  dismissConflict(): void;
}

/** Sends the user's changes one after another. A change that conflicts with another person's is dropped, and `conflict` is set. */
export function useEditing({ id, revision, board }: Board): Editing {
  const [conflict, setConflict] = useState<Conflict>();
  const queue = useRef({ last: Promise.resolve(), ownRevisions: new Set<number>() }).current;

  function enqueue(
    seen: number,
    send: (revision: number) => Promise<Board | undefined>,
    kind: Conflict = "edit",
  ): Promise<void> {
    queue.last = queue.last.then(async () => {
      let base = seen;
      // The user has seen their own changes, even those that were still on their way.
      while (queue.ownRevisions.has(base + 1)) base++;
      try {
        const saved = await send(base);
        if (saved && saved.revision > base) queue.ownRevisions.add(saved.revision);
        setConflict(undefined);
      } catch (error) {
        const isBlocked = error instanceof RequestError && error.reason === "changed_by_teammate";
        if (isBlocked || (kind === "edit" && hasStatus(error, 409))) setConflict(kind);
        else showError(error);
        await refresh("/boards/{board_id}", { params: { board_id: id } });
      }
    });
    return queue.last;
  }

  const edit: Editing["edit"] = (edits, seen = revision) =>
    enqueue(seen, (base) => saveEdits({ id, revision: base }, edits));

  return {
    edit,
    removeWidget: (widgetId) =>
      enqueue(revision, (base) =>
        changeBoard(
          api.request("DELETE", "/boards/{board_id}/widgets/{widget_id}", {
            params: { board_id: id, widget_id: widgetId },
            query: { revision: base },
          }),
        ),
      ),
    connect(source, target, label) {
      let number = board.edges.length + 1;
      while (board.edges.some((edge) => edge.id === `edge-${number}`)) number++;
      return edit([
        { path: "edges", action: "append", value: { id: `edge-${number}`, source, target, label } },
      ]);
    },
    takeBack: (action, skip_conflicts) =>
      enqueue(
        revision,
        async () => {
          // Keys may be pressed faster than the server answers, so each press goes by the answer to the last.
          const latest = cached(id);
          if (!latest?.[`can_${action}`]) return;
          const body = { revision: latest.revision, skip_conflicts };
          return changeBoard(
            api.request("POST", `/boards/{board_id}/${action}`, { params: { board_id: id }, body }),
          );
        },
        skip_conflicts ? "nothing_left" : action,
      ),
    restore: (to) =>
      enqueue(revision, (base) =>
        changeBoard(
          api.request("POST", "/boards/{board_id}/undo", {
            params: { board_id: id },
            body: { revision: base, to },
          }),
        ),
      ),
    conflict,
    dismissConflict: () => setConflict(undefined),
  };
}
