import { clsx } from "clsx";
import { LoaderCircle, RefreshCw } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Widget } from "../../../../src/modules/boards/contract/boards.ts";
import { spanOf } from "../../../../src/modules/boards/contract/time-range.ts";
import { useWidth } from "../../lib/use-width.ts";
import { IconButton } from "../../ui/button.tsx";
import { DataTable } from "../../ui/data-table.tsx";
import { Segments } from "../../ui/fields.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import type { Content } from "../use-board-data.ts";
import { WidgetCard } from "../widget-card.tsx";
import { columnOptions } from "./options.ts";
import type { Drafted } from "./use-drafted-widget.ts";

const HEIGHT = 320;
const ROWS_SHOWN = 100;

const VIEWS = ["widget", "rows"] as const;

export function PreviewPane({ drafted }: { drafted: Drafted }): ReactNode {
  const { kind, code, widget, source: previewed, problem } = drafted;
  const rows = previewed?.rows;
  const isExample = previewed?.isExample;
  const hasColumns = columnOptions(kind).every(
    ({ name, isRequired }) => !isRequired || name in widget.config,
  );
  const hasRows = !previewed || (rows && (hasColumns || rows.rows.length === 0));
  const isReady = hasRows && (kind.source === "builtin" || code !== undefined);
  const { t } = useTranslation("editor");
  const [view, setView] = useState<(typeof VIEWS)[number]>("widget");
  const [frame, width] = useWidth();
  // Compared as text, so that typing in another field draws nothing again.
  const text = JSON.stringify({ ...widget, data: undefined });
  const shown = useMemo(
    (): Widget => ({
      ...JSON.parse(text),
      id: "preview",
      position: { x: 0, y: 0 },
      size: { width, height: HEIGHT },
    }),
    [text, width],
  );
  const content = useMemo((): Content => {
    const range = rows?.time_range;
    // The preview keeps to the board's range, so a drag in it does nothing.
    const time = range && { range: spanOf(range), zoomTo() {} };
    return problem ? { error: problem.message, problem } : { rows, code, time };
  }, [problem, rows, code]);
  const count =
    rows && t(rows.complete || rows.unproven ? "rowCount" : "firstRows", { count: rows.rows.length });

  function body(): ReactNode {
    if (view === "rows" && rows)
      return (
        <ScrollArea className="h-full rounded-xl border bg-page">
          <DataTable columns={rows.columns} rows={rows.rows} limit={ROWS_SHOWN} isBare />
        </ScrollArea>
      );
    if (!isReady || width === 0)
      return (
        <p className="grid h-full place-items-center rounded-xl border border-dashed p-4 text-center text-muted">
          {previewed?.isBehind ? t("reading") : t("noPreview")}
        </p>
      );
    return <WidgetCard widget={shown} content={content} />;
  }

  return (
    <section aria-label={t("preview")} aria-busy={previewed?.isBehind} className="grid min-w-0 gap-2">
      <div className="flex min-h-9 items-center gap-2 text-[13px]">
        <h3 className="font-medium text-sm">{t("preview")}</h3>
        <span className="min-w-0 flex-1 truncate text-muted text-xs">
          {isExample ? t("example") : count}
          {view === "rows" &&
            rows &&
            rows.rows.length > ROWS_SHOWN &&
            ` · ${t("rowsShown", { rows: ROWS_SHOWN })}`}
        </span>
        {previewed?.isBehind && <LoaderCircle className="text-muted motion-safe:animate-spin" />}
        {previewed && !isExample && (
          <IconButton
            icon={RefreshCw}
            label={t("readAgain")}
            disabled={!rows && !previewed.error}
            onClick={previewed.refetch}
          />
        )}
        {previewed && (
          <Segments
            label={t("previewAs")}
            value={view}
            onChange={(chosen) => setView(chosen)}
            options={VIEWS.map((value) => ({ value, label: t(`view_${value}`) }))}
          />
        )}
      </div>
      <div
        ref={frame}
        style={{ height: HEIGHT }}
        className={clsx("min-w-0", previewed?.error ? "opacity-40" : undefined)}
      >
        {body()}
      </div>
    </section>
  );
}
