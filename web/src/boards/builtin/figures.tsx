import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { BuiltinType, ConfigOf } from "../../../../src/modules/boards/contract/widgets.ts";
import { parseTime } from "../../../../src/modules/boards/shared/cells.ts";
import type { Rows } from "../../../../src/shared/tables.ts";
import { dotted } from "../../lib/format.ts";
import { Button } from "../../ui/button.tsx";
import { DataTable } from "../../ui/data-table.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { formatFigure } from "./format-figure.ts";
import { cellIn, colourAt, numberIn, textIn } from "./rows.ts";
import { viewerZone } from "./time/viewer-zone.ts";
import { formatTime, instantOf } from "./time/zone.ts";

// The widgets that are text and boxes, and need no chart.

const ITEMS_AT_ONCE = 100;

interface Props<Type extends BuiltinType> {
  data: Rows;
  config: ConfigOf<Type>;
}

/** A widget may have thousands of rows, so they are drawn a hundred at a time. */
function Paged({
  total,
  className,
  children,
}: {
  total: number;
  className?: string;
  children(shown: number): ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  const [shown, setShown] = useState(ITEMS_AT_ONCE);
  return (
    <ScrollArea className={clsx("h-full", className)}>
      {children(shown)}
      {total > shown && (
        <Button variant="ghost" className="w-full" onClick={() => setShown(shown + ITEMS_AT_ONCE)}>
          {t("loadMore")}
        </Button>
      )}
    </ScrollArea>
  );
}

export function Table({ data, config: { columns } }: Props<"table">): ReactNode {
  const rows = columns ? data.rows.map((row) => columns.map((name) => cellIn(data, row, name))) : data.rows;
  return (
    <Paged total={rows.length} className="border-t">
      {(shown) => <DataTable columns={columns ?? data.columns} rows={rows} limit={shown} isBare />}
    </Paged>
  );
}

export function Infographic({ data, config }: Props<"infographic">): ReactNode {
  const { layout = "cards", unit } = config;
  const items = data.rows.map((row) => ({
    label: textIn(data, row, config.label),
    detail: textIn(data, row, config.detail),
    value: numberIn(data, row, config.value),
  }));
  if (layout === "ranking")
    items.sort((a, b) => (b.value ?? -Number.MAX_VALUE) - (a.value ?? -Number.MAX_VALUE));
  const values = items.map(({ value }) => value);
  const largest = values.reduce<number>((most, value) => Math.max(most, value ?? 0), 0) || 1;
  const isCards = layout === "cards";
  return (
    <Paged total={items.length} className="px-4 pb-4">
      {(shown) => (
        <ol
          className={clsx(
            "grid min-h-full gap-2.5",
            isCards ? "grid-cols-[repeat(auto-fit,minmax(8rem,1fr))]" : "content-evenly",
          )}
        >
          {[...items.slice(0, shown).entries()].map(([at, { label, detail, value }]) => (
            <li
              key={at}
              className={clsx(
                "wrap-anywhere flex min-w-0 gap-3",
                isCards && "items-center rounded-lg bg-wash/60 p-3",
              )}
            >
              {(layout === "steps" || layout === "ranking") && (
                <span className="grid size-6 shrink-0 place-items-center rounded-full bg-accent/12 font-semibold text-accent text-xs">
                  {at + 1}
                </span>
              )}
              <div className="min-w-0 flex-1">
                <div className={clsx(!isCards && "flex justify-between gap-3")}>
                  <p className={isCards ? "text-muted" : "font-medium"}>{label}</p>
                  {value !== null && (
                    <p className={clsx("shrink-0 font-semibold", isCards && "text-2xl")}>
                      {formatFigure(value, unit, values)}
                    </p>
                  )}
                </div>
                {(layout === "funnel" || layout === "ranking") && (
                  <div
                    className={clsx("mt-1 min-w-1 rounded-md", layout === "funnel" ? "mx-auto h-7" : "h-2")}
                    style={{
                      width: `${(100 * Math.max(0, value ?? 0)) / largest}%`,
                      backgroundColor: colourAt(layout === "funnel" ? at : 0),
                    }}
                  />
                )}
                {detail && <p className="mt-0.5 text-muted text-xs">{detail}</p>}
              </div>
            </li>
          ))}
        </ol>
      )}
    </Paged>
  );
}

export function Timeline({ data, config }: Props<"timeline">): ReactNode {
  const zone = viewerZone();
  const events = data.rows
    .map((row) => {
      const date = textIn(data, row, config.date);
      const time = parseTime(date);
      return {
        date,
        time,
        at: time ? instantOf(time, zone) : Date.parse(date),
        label: textIn(data, row, config.label),
        detail: textIn(data, row, config.detail),
        series: textIn(data, row, config.series),
      };
    })
    .sort((a, b) => a.at - b.at || a.date.localeCompare(b.date, "en", { numeric: true }));
  const groups = [...new Set(events.map(({ series }) => series))];
  return (
    <Paged total={events.length} className="px-4 pt-1">
      {(shown) => (
        <ol>
          {[...events.slice(0, shown).entries()].map(([place, { date, time, at, label, detail, series }]) => (
            <li key={place} className="group/event flex gap-3">
              <div className="flex flex-col items-center gap-1 pt-1">
                <span
                  className="size-2.5 rounded-full"
                  style={{ backgroundColor: colourAt(groups.indexOf(series)) }}
                />
                <span className="w-px flex-1 bg-line group-last/event:hidden" />
              </div>
              <div className="wrap-anywhere min-w-0 pb-4">
                <p className="text-muted text-xs">
                  {dotted(time ? formatTime(at, time.grain, zone) : date, series)}
                </p>
                <p className="font-medium">{label}</p>
                {detail && <p className="text-[13px] text-muted">{detail}</p>}
              </div>
            </li>
          ))}
        </ol>
      )}
    </Paged>
  );
}
