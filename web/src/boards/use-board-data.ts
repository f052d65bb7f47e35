import { isEqual } from "es-toolkit";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type {
  BoardData,
  BoardDocument,
  DataRequest,
  Widget,
} from "../../../src/modules/boards/contract/boards.ts";
import type { Rows } from "../../../src/shared/tables.ts";
import { recheckSignIn } from "../lib/api.ts";
import { useRefreshCount } from "./panel-state.ts";

const TICK_MS = 1000;
const RETRY_MS = 5000;
const FIRST_WIDGETS = 32;

export type FilterChoices = DataRequest["filters"];

export interface Content {
  rows?: Rows;
  error?: string;
  /** A custom widget's code, unless the operator took the widget down. */
  code?: string;
}

export type Contents = ReadonlyMap<string, Content>;

export interface DataSource {
  fetch(request: DataRequest): Promise<BoardData>;
  secondsOf(widget: Widget): number | undefined;
}

interface Due {
  widget: Widget;
  ask: { key: string; dueAt: number };
  waitMs: number;
}

function contentOf({ widgets, sources, custom }: BoardData, { id, type }: Widget): Content {
  const source = sources[widgets[id] ?? -1];
  return { code: custom[type]?.code, ...(source && "error" in source ? source : { rows: source }) };
}

/** Drops filter values that the board no longer offers, which the server would refuse. */
export const offeredChoices = ({ filters }: BoardDocument, chosen: FilterChoices): FilterChoices =>
  Object.fromEntries(
    filters.map((filter) => {
      const value = Object.hasOwn(chosen, filter.id) ? chosen[filter.id] : undefined;
      const isOffered =
        value === null ||
        (value !== undefined &&
          (filter.type === "select"
            ? !Array.isArray(filter.options) || filter.options.includes(value)
            : /^\d{4}-\d\d-\d\d$/.test(`${value}`)));
      return [filter.id, isOffered ? value : (filter.default ?? null)];
    }),
  );

/** Fetches a widget's data when it is new, changed or due. What it had stays in view meanwhile. */
export function useBoardData(
  board: BoardDocument,
  filters: FilterChoices,
  source: DataSource,
): { contents: Contents; error: unknown } {
  const [contents, setContents] = useState<Contents>(new Map());
  const [error, setError] = useState<unknown>();
  const asked = useRef(new Map<string, { key: string; dueAt: number }>()).current;
  const round = JSON.stringify([filters, useRefreshCount()]);

  async function fetchFor(due: Due[]): Promise<void> {
    if (due.length === 0) return;
    try {
      const data = await source.fetch({ widget_ids: due.map(({ widget }) => widget.id), filters });
      const current = due.filter(({ widget, ask }) => asked.get(widget.id) === ask);
      for (const { ask, waitMs } of current) ask.dueAt = Date.now() + waitMs;
      setError(undefined);
      setContents((before) => {
        const changed = current
          .map(({ widget }) => [widget.id, contentOf(data, widget)] as const)
          .filter(([id, content]) => !isEqual(before.get(id), content));
        return changed.length > 0 ? new Map([...before, ...changed]) : before;
      });
    } catch (failure) {
      for (const { ask } of due) ask.dueAt = Date.now() + RETRY_MS;
      recheckSignIn(failure);
      setError(failure);
    }
  }

  const load = useEffectEvent(async () => {
    const due = board.nodes.flatMap((widget) => {
      const seconds = source.secondsOf(widget);
      const key = JSON.stringify([widget.type, widget.data, seconds, seconds && round]);
      const last = asked.get(widget.id);
      if (last?.key === key && (last.dueAt > Date.now() || document.hidden)) return [];
      const ask = { key, dueAt: Number.POSITIVE_INFINITY };
      asked.set(widget.id, ask);
      return { widget, ask, waitMs: (seconds ?? Number.POSITIVE_INFINITY) * 1000 };
    });
    // The widgets at the top left are fetched first, since a board opens there.
    const reach = ({ widget: { position } }: Due): number => position.x + position.y;
    due.sort((a, b) => reach(a) - reach(b));
    await fetchFor(due.slice(0, FIRST_WIDGETS));
    await fetchFor(due.slice(FIRST_WIDGETS));
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a change to either is a cue to look at once
  useEffect(() => {
    void load();
    const timer = setInterval(() => load(), TICK_MS);
    return () => clearInterval(timer);
  }, [board, round]);

  return { contents, error };
}
