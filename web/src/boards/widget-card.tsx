import { clsx } from "clsx";
import { memo, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Widget } from "../../../src/modules/boards/contract/boards.ts";
import type { Rows } from "../../../src/shared/tables.ts";
import { Badge } from "../ui/badge.tsx";
import { ErrorBoundary } from "../ui/error-boundary.tsx";
import { ErrorText } from "../ui/errors.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { BuiltinWidget, isBuiltin } from "./builtin/builtin-widget.tsx";
import { DrawProblem } from "./builtin/draw-problem.tsx";
import { TimeRangeContext } from "./time-range-context.ts";
import type { Content } from "./use-board-data.ts";
import { WidgetFrame } from "./widgets/widget-frame.tsx";

const NO_ROWS: Rows = { columns: [], rows: [], complete: true };

export const titleOf = ({ title, id }: Widget): string => title || id;

function Remark({ isError, children }: { isError?: boolean; children: ReactNode }): ReactNode {
  return (
    <ScrollArea
      className={clsx(
        "wrap-anywhere grid h-full place-items-center px-4 pb-4 text-center text-[13px]",
        isError ? "text-danger" : "text-muted",
      )}
    >
      {children}
    </ScrollArea>
  );
}

const WidgetBody = memo(({ widget, content }: { widget: Widget; content: Content | undefined }) => {
  const { t } = useTranslation(["boards", "common"]);
  const { type, config, size } = widget;
  const title = titleOf(widget);
  // Dozens of spinners would take time from the charts that are being drawn.
  if (!content)
    return <div role="status" aria-label={t("common:loading")} className="mx-4 mb-4 rounded-lg bg-wash/60" />;
  const { rows, error, problem, code } = content;
  if (problem) return <DrawProblem problem={problem} />;
  if (error)
    return (
      <Remark isError>
        <div>
          <ErrorText text={t("dataFailed")} detail={error} isDetailNeeded />
        </div>
      </Remark>
    );
  if (!isBuiltin(type))
    return code ? (
      <WidgetFrame code={code} rows={rows} config={config} title={title} />
    ) : (
      <Remark>{t("takenDown")}</Remark>
    );
  return <BuiltinWidget type={type} data={rows ?? NO_ROWS} config={config} title={title} size={size} />;
});

interface WidgetCardProps {
  widget: Widget;
  content: Content | undefined;
  isSelected?: boolean;
  /** It is out of sight or too small to read, so only its frame is drawn. */
  isHollow?: boolean;
  action?: ReactNode;
}

export function WidgetCard({ widget, content, isSelected, isHollow, action }: WidgetCardProps): ReactNode {
  const { t } = useTranslation("boards");
  const isPartial = content?.rows?.complete === false;
  return (
    <div
      data-widget={widget.id}
      className={clsx(
        "flex size-full flex-col overflow-hidden rounded-xl border bg-raised text-ink shadow-xs",
        isSelected && "border-accent ring-1 ring-accent",
      )}
    >
      <div
        className={clsx(
          "widget-grip flex shrink-0 items-center gap-2 px-4",
          widget.title || action || isPartial ? "h-10" : "h-5",
        )}
      >
        {widget.title && (
          <h2 title={widget.title} className="truncate font-medium text-[13px]">
            {widget.title}
          </h2>
        )}
        {isPartial && <Badge tone="caution">{t(content?.rows?.unproven ? "unproven" : "partial")}</Badge>}
        {action}
      </div>
      {/* The wheel pans the board until a widget is selected, and then it scrolls that widget. */}
      <div
        className={clsx(
          "grid min-h-0 flex-1 cursor-auto select-text grid-cols-1 grid-rows-1",
          isSelected && "nowheel",
        )}
      >
        {!isHollow && (
          <ErrorBoundary key={widget.type}>
            <TimeRangeContext value={content?.time}>
              <WidgetBody widget={widget} content={content} />
            </TimeRangeContext>
          </ErrorBoundary>
        )}
      </div>
    </div>
  );
}
