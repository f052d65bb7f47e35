import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { FieldChange } from "../../../../src/shared/approvals.ts";
import { changesOnlyASecret } from "../../../../src/shared/secrets/placeholder.ts";
import { visibleJson } from "../../lib/json.ts";

const CELL = "wrap-anywhere px-3 py-2 text-left align-top";

/** Values are JSON, so that `3`, `"3"` and an empty string can be told apart. */
function Side({ value, tint }: { value: unknown; tint: string }): ReactNode {
  const { t } = useTranslation("approvals");
  if (value === undefined) return <td className={clsx(CELL, "text-muted italic")}>{t("noValue")}</td>;
  return <td className={clsx(CELL, "whitespace-pre-wrap font-mono", tint)}>{visibleJson(value)}</td>;
}

export function DiffTable({ diff }: { diff: FieldChange[] }): ReactNode {
  const { t } = useTranslation("approvals");
  if (diff.length === 0) return <p className="text-muted">{t("noDifference")}</p>;
  return (
    <div className="overflow-hidden rounded-xl border">
      <table className="w-full table-fixed text-[13px]">
        <thead className="bg-panel text-muted">
          <tr>
            {(["field", "before", "after"] as const).map((column) => (
              <th key={column} scope="col" className={clsx(CELL, "font-medium first:w-[28%]")}>
                {t(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {diff.map(({ field, before, after }) => (
            <tr key={field} className="border-t">
              <th scope="row" className={clsx(CELL, "font-medium font-mono")}>
                {field}
                {changesOnlyASecret({ before, after }) && (
                  <p className="font-normal font-sans text-muted">{t("secretChanges")}</p>
                )}
              </th>
              <Side value={before} tint="bg-danger/6 text-danger" />
              <Side value={after} tint="bg-good/6 text-good" />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
