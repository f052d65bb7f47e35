// The row of controls that change how a board is looked at, and not the board.

import { clsx } from "clsx";
import { isEqual, uniq } from "es-toolkit";
import { Pin, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { DEFAULT_REFRESH_SECONDS } from "../../../src/modules/boards/contract/board-refresh.ts";
import type { BoardDocument, PathEdit } from "../../../src/modules/boards/contract/boards.ts";
import { formatDate } from "../lib/format.ts";
import { IconButton } from "../ui/button.tsx";
import { viewerZone } from "./builtin/time/viewer-zone.ts";
import { CONTROL, CONTROL_FRAME, FilterBar } from "./filter-bar.tsx";
import { refreshData } from "./panel-state.ts";
import { RangePicker } from "./range-picker.tsx";
import type { LiveData } from "./use-board-data.ts";
import { choiceText, defaultRangeOf, type Refresh, setRefresh, type View } from "./view.ts";
import { durationOf, durationText } from "./view-text.ts";

const INTERVALS = [5, 10, 30, 60, 300, 900, 3600];

const usualRefresh = ({ meta }: BoardDocument): Refresh => meta.refresh ?? DEFAULT_REFRESH_SECONDS;

function RefreshControl({ refresh, data }: { refresh: Refresh; data: LiveData }): ReactNode {
  const { t } = useTranslation("time");
  const intervals = uniq([...INTERVALS, ...(refresh === "off" ? [] : [refresh])]).sort((a, b) => a - b);
  const fetched = data.fetchedAt === undefined ? undefined : new Date(data.fetchedAt);
  const isToday = fetched?.toDateString() === new Date().toDateString();
  return (
    <>
      <div className={`${CONTROL_FRAME} shrink-0 gap-0! pr-1`}>
        <IconButton
          icon={RefreshCw}
          label={t("refreshNow")}
          className={clsx("size-7.5!", data.isFetching && "motion-safe:*:animate-spin")}
          onClick={refreshData}
        />
        <select
          aria-label={t("interval")}
          value={refresh}
          className={`${CONTROL} field-sizing-content`}
          onChange={({ target }) => setRefresh(target.value === "off" ? "off" : Number(target.value))}
        >
          <option value="off">{t("off")}</option>
          {intervals.map((seconds) => (
            <option key={seconds} value={seconds}>
              {durationText(durationOf(seconds), "short")}
            </option>
          ))}
        </select>
      </div>
      {fetched && (
        <time dateTime={fetched.toISOString()} className="whitespace-nowrap text-muted text-xs tabular-nums">
          {t("updated", {
            time: formatDate(fetched.toISOString(), {
              dateStyle: isToday ? undefined : "short",
              timeStyle: "medium",
              hourCycle: "h23",
              timeZone: viewerZone(),
            }),
          })}
        </time>
      )}
    </>
  );
}

/** The edits that make the board open as it is now seen. */
function defaultsFrom(board: BoardDocument, { range, refresh, filters }: View): PathEdit[] {
  const set = (path: string, value: unknown): PathEdit => ({ path, action: "set", value });
  return [
    ...(isEqual(range, defaultRangeOf(board)) ? [] : [set("meta.time_range", range)]),
    ...(refresh === undefined || refresh === usualRefresh(board) ? [] : [set("meta.refresh", refresh)]),
    ...board.filters.flatMap(({ id, default: usual }): PathEdit[] => {
      const [path, value = null] = [`filters[?id='${id}'].default`, filters[id]];
      if (choiceText(value) === choiceText(usual ?? null)) return [];
      return [value === null ? { path, action: "delete" } : set(path, value)];
    }),
  ];
}

interface ViewBarProps {
  board: BoardDocument;
  view: View;
  data: LiveData;
  /** Set on a shared link. */
  link?: { fixed: string[] };
  /** Set for an editor. */
  onSave?(edits: PathEdit[]): unknown;
}

export function ViewBar({ board, view, data, link, onSave }: ViewBarProps): ReactNode {
  const { t } = useTranslation("time");
  if (board.filters.length === 0 && !data.isLive) return null;
  const edits = defaultsFrom(board, view);
  return (
    <div className="flex flex-wrap items-center gap-2 border-b px-3 py-2 text-[13px]">
      <FilterBar filters={board.filters} choices={view.filters} options={data.options} fixed={link?.fixed} />
      <div className="flex min-w-0 flex-auto flex-wrap items-center justify-end gap-2 max-sm:contents">
        {data.followsRange && <RangePicker range={view.range} bounds={link && defaultRangeOf(board)} />}
        {data.isLive && <RefreshControl refresh={view.refresh ?? usualRefresh(board)} data={data} />}
        {onSave && (
          <IconButton
            icon={Pin}
            label={t("saveDefault")}
            disabled={edits.length === 0}
            onClick={() => onSave(edits)}
          />
        )}
      </div>
    </div>
  );
}
