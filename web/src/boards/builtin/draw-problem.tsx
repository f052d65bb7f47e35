import { t } from "i18next";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { NotDrawn } from "../../../../src/modules/boards/contract/widgets.ts";
import { ScrollArea } from "../../ui/scroll-area.tsx";

/** What is wrong, and what would mend it. */
export function problemInWords(problem: NotDrawn): [what: string, mend: string] {
  const { reason, column, columns, point, value, count, series = [] } = problem;
  // A link's visitor is given no facts, and could change nothing.
  const hasFacts = (column ?? point ?? count) !== undefined;
  const choices = series.map((names) => names.join(" + ")).join(", ");
  const facts = { column, columns: columns?.join(", "), point, value, rows: count, choices };
  const mend = [t(`charts:mend_${reason}`, { replace: facts }), choices && t("charts:orSeries", { choices })];
  return [t(`charts:problem_${reason}`), hasFacts ? mend.join(" ").trim() : ""];
}

/** Says, in place of a widget's picture, why there is none. */
export function DrawProblem({ problem }: { problem: NotDrawn }): ReactNode {
  // It is drawn again when the language changes.
  useTranslation("charts");
  const [what, mend] = problemInWords(problem);
  return (
    <ScrollArea className="wrap-anywhere grid h-full place-items-center px-4 pb-4 text-center text-[13px]">
      <div data-problem={problem.reason}>
        <p className="font-medium text-danger">{what}</p>
        {mend && <p className="mt-1 text-muted">{mend}</p>}
      </div>
    </ScrollArea>
  );
}
