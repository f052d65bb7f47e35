import { isEqual } from "es-toolkit";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { periodOf } from "../../../src/modules/boards/contract/board-refresh.ts";
import type {
  BoardData,
  BoardDocument,
  DataRequest,
  Widget,
} from "../../../src/modules/boards/contract/boards.ts";
import { spanOf } from "../../../src/modules/boards/contract/time-range.ts";
import type { NotDrawn, WidgetRows } from "../../../src/modules/boards/contract/widgets.ts";
import { recheckSignIn } from "../lib/api.ts";
import { issuesOf } from "../lib/errors.ts";
import { byService, FIRST_WIDGETS, inFetchOrder, requestFor } from "./data-requests.ts";
import { useRefreshCount } from "./panel-state.ts";
import type { BoardTime } from "./time-range-context.ts";
import { dropFilter, listedOptions, type View, zoomTo } from "./view.ts";

const TICK_MS = 1000;
const RETRY_MS = 5000;

/** Stands for the filters' options among the widgets, none of which can have this id. */
const OPTIONS = "";

export interface Content {
  rows?: WidgetRows;
  error?: string;
  problem?: NotDrawn;
  /** A custom widget's code, unless the operator took the widget down. */
  code?: string;
  /** Set if the widget follows the board's range. */
  time?: BoardTime;
}

export type Contents = ReadonlyMap<string, Content>;

export interface DataSource {
  fetch(request: DataRequest): Promise<BoardData>;
  secondsOf(widget: Widget): number | undefined;
}

export interface LiveData {
  contents: Contents;
  options: BoardData["options"];
  error: unknown;
  /** The view that the contents are of, which lags behind a change until its data has come. */
  shownView: View;
  /** The contents are still those of other filters or another range. */
  isBehind: boolean;
  /** When the newest of the live data was fetched from its source. */
  fetchedAt: number | undefined;
  isFetching: boolean;
  /** Whether anything refreshes, and whether any widget follows the range. */
  isLive: boolean;
  followsRange: boolean;
}

/** The last request for a widget's data. Neither time is set while it is under way. */
interface Ask {
  key: string;
  refreshCount: number;
  fetchedAt?: number;
  retryAt?: number;
}

interface Due {
  id: string;
  widget?: Widget;
  ask: Ask;
}

function contentOf({ widgets, sources, custom, live }: BoardData, { id, type }: Widget): Content {
  const source = sources[widgets[id] ?? -1];
  const range = live[id]?.time_range;
  return {
    code: custom[type]?.code,
    time: range && { range: spanOf(range), zoomTo },
    ...(source && "error" in source ? source : { rows: source }),
  };
}

/** Rows that cannot be drawn were still fetched. */
function hasFailed({ widgets, sources }: BoardData, id: string): boolean {
  const source = sources[widgets[id] ?? -1];
  return source !== undefined && "error" in source && !source.problem;
}

/** The filter whose value the server refused, if that was the failure. */
const refusedFilter = (failure: unknown): string | undefined =>
  issuesOf(failure)
    .find(({ path }) => path[0] === "filters")
    ?.path[1]?.toString();

/** Fetches a widget's data when it is new, changed or due. What it had stays in view meanwhile. */
export function useBoardData(board: BoardDocument, view: View, source: DataSource): LiveData {
  const [contents, setContents] = useState<Contents>(new Map());
  const [options, setOptions] = useState<BoardData["options"]>({});
  const [error, setError] = useState<unknown>();
  const [fetchedAt, setFetchedAt] = useState<number>();
  const [shownView, setShownView] = useState(view);
  const [requests, setRequests] = useState(0);
  const asked = useRef(new Map<string, Ask>()).current;
  const refreshCount = useRefreshCount();
  const round = JSON.stringify([view.filters, view.range, refreshCount]);
  const queried = board.filters.filter((filter) => filter.type === "select" && !listedOptions(filter));
  const isLive = queried.length > 0 || board.nodes.some((widget) => source.secondsOf(widget) !== undefined);
  const isOff = (view.refresh ?? board.meta.refresh) === "off";
  const chosenSeconds = view.refresh === "off" ? undefined : view.refresh;

  /** The board shows its view only once every request for that view has been answered. */
  const settle = useEffectEvent(() => {
    if (board.nodes.some(({ id }) => asked.get(id)?.fetchedAt === undefined)) return;
    setError(undefined);
    setShownView(view);
  });

  function receive(data: BoardData, due: Due[]): void {
    const current = due.filter(({ id, ask }) => asked.get(id) === ask);
    if (current.length === 0) return;
    // Data that another viewer fetched is due when theirs is, so that they go on sharing.
    for (const { id, ask } of current) ask.fetchedAt = Date.now() - (data.live[id]?.age_ms ?? 0);
    const ages = Object.entries(data.live).flatMap(([id, { age_ms }]) => (hasFailed(data, id) ? [] : age_ms));
    if (ages.length > 0) setFetchedAt(Date.now() - Math.min(...ages));
    settle();
    setOptions((before) => (isEqual(before, data.options) ? before : data.options));
    setContents((before) => {
      const changed = current
        .flatMap(({ widget }) => (widget ? [[widget.id, contentOf(data, widget)] as const] : []))
        .filter(([id, content]) => !isEqual(before.get(id), content));
      return changed.length > 0 ? new Map([...before, ...changed]) : before;
    });
  }

  async function fetchFor(due: Due[], isForced: boolean): Promise<void> {
    if (due.length === 0) return;
    setRequests((count) => count + 1);
    try {
      const widget_ids = due.flatMap(({ widget }) => widget?.id ?? []);
      receive(await source.fetch(requestFor(view, widget_ids, isForced)), due);
    } catch (failure) {
      const current = due.filter(({ id, ask }) => asked.get(id) === ask);
      if (current.length === 0) return;
      const refused = refusedFilter(failure);
      const isPutRight = refused !== undefined && dropFilter(refused);
      for (const { ask } of current) ask.retryAt = isPutRight ? 0 : Date.now() + RETRY_MS;
      recheckSignIn(failure);
      if (!isPutRight) setError(failure);
    } finally {
      setRequests((count) => count - 1);
    }
  }

  const load = useEffectEvent(async () => {
    let isForced = false;
    function ifDue(id: string, basis: unknown, seconds: number | undefined, widget?: Widget): Due[] {
      const key = JSON.stringify([basis, seconds && round]);
      const last = asked.get(id);
      const waitMs = seconds && !isOff ? (chosenSeconds ?? seconds) * 1000 : Number.POSITIVE_INFINITY;
      const dueAt = last?.retryAt ?? (last?.fetchedAt ?? Number.POSITIVE_INFINITY) + waitMs;
      if (last?.key === key && (dueAt > Date.now() || document.hidden)) return [];
      if (last && seconds && last.refreshCount !== refreshCount) isForced = true;
      const ask = { key, refreshCount };
      asked.set(id, ask);
      return [{ id, widget, ask }];
    }
    const ofOptions = queried.length > 0 ? ifDue(OPTIONS, queried, periodOf(board.meta)) : [];
    const due = inFetchOrder(board).flatMap((widget) =>
      ifDue(widget.id, [widget.type, widget.data, widget.config], source.secondsOf(widget), widget),
    );
    const groupsOf = (some: Due[]): Due[][] => byService(some, ({ widget }) => widget);
    // Every reply has the options, so they go with the first widgets.
    const [first = [], ...others] = groupsOf(due.slice(0, FIRST_WIDGETS));
    await Promise.race([[...ofOptions, ...first], ...others].map((group) => fetchFor(group, isForced)));
    for (const group of groupsOf(due.slice(FIRST_WIDGETS))) void fetchFor(group, isForced);
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a change to either is a cue to look at once
  useEffect(() => {
    void load();
    const timer = setInterval(() => load(), TICK_MS);
    return () => clearInterval(timer);
  }, [board, round]);

  return {
    contents,
    options,
    error,
    shownView: isLive ? shownView : view,
    isBehind: isLive && !isEqual([shownView.filters, shownView.range], [view.filters, view.range]),
    fetchedAt,
    isFetching: requests > 0,
    isLive,
    followsRange: board.nodes.some(({ id }) => contents.get(id)?.time),
  };
}
