import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { NotDrawn } from "../../../../src/modules/boards/contract/widgets.ts";
import { ScrollArea } from "../../ui/scroll-area.tsx";

/** Says, in place of a widget's picture, why there is none and what would mend it. */
export function DrawProblem({ problem }: { problem: NotDrawn }): ReactNode {
  const { t } = useTranslation("charts");
  const { reason, column, columns, point, value, count, series = [] } = problem;
  // A link's visitor is given no facts, and could change nothing.
  const hasFacts = (column ?? point ?? count) !== undefined;
  const choices = series.map((names) => names.join(" + ")).join(", ");
  const facts = { column, columns: columns?.join(", "), point, value, rows: count, choices };
  return (
    <ScrollArea className="wrap-anywhere grid h-full place-items-center px-4 pb-4 text-center text-[13px]">
      <div data-problem={reason}>
        <p className="font-medium text-danger">{t(`problem_${reason}`)}</p>
        {hasFacts && (
          <p className="mt-1 text-muted">
            {t(`mend_${reason}`, { replace: facts })} {choices && t("orSeries", { choices })}
          </p>
        )}
      </div>
    </ScrollArea>
  );
}
