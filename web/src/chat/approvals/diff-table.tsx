import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { FieldChange } from "../../../../src/shared/approvals.ts";
import { changesOnlyASecret } from "../../../../src/shared/secrets/placeholder.ts";
import { revealHidden, visibleJson } from "../../lib/json.ts";
import { PatchView } from "./patch-view.tsx";

const CELL = "wrap-anywhere px-3 py-2 text-left align-top";
const FRAME = "overflow-hidden rounded-xl border bg-raised text-[13px]";

/** Values are JSON, so that `3`, `"3"` and an empty string can be told apart. */
function Side({ value, name, tint }: { value: unknown; name: string | undefined; tint: string }): ReactNode {
  const { t } = useTranslation("approvals");
  if (value === undefined) return <td className={clsx(CELL, "text-muted italic")}>{t("noValue")}</td>;
  return (
    <td className={clsx(CELL, "whitespace-pre-wrap font-mono", tint)}>
      {visibleJson(value)}
      {name && <p className="font-sans">{revealHidden(name)}</p>}
    </td>
  );
}

function Fields({ diff }: { diff: FieldChange[] }): ReactNode {
  const { t } = useTranslation("approvals");
  return (
    <div className={FRAME}>
      <table className="w-full table-fixed">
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
          {diff.map(({ field, before, after, in_words, known_after }) => (
            <tr key={field} className="border-t">
              <th scope="row" className={clsx(CELL, "font-medium font-mono")}>
                {field}
                {changesOnlyASecret({ before, after }) && (
                  <p className="font-normal font-sans text-muted">{t("secretChanges")}</p>
                )}
              </th>
              <Side value={before} name={in_words?.before} tint="bg-danger/6 text-danger" />
              {known_after === undefined ? (
                <Side value={after} name={in_words?.after} tint="bg-good/6 text-good" />
              ) : (
                <td className={clsx(CELL, "bg-good/6 text-good")}>
                  <p className="italic">{t("knownAfter", { step: known_after })}</p>
                  {after !== undefined && (
                    <p className="whitespace-pre-wrap font-mono text-muted">{visibleJson(after)}</p>
                  )}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Fields with their values before and after, and then each text of several lines as a unified diff. */
export function DiffTable({ diff }: { diff: FieldChange[] }): ReactNode {
  const { t } = useTranslation("approvals");
  if (diff.length === 0) return <p className="text-muted">{t("noDifference")}</p>;
  const fields = diff.filter(({ patch }) => !patch);
  return (
    <>
      {fields.length > 0 && <Fields diff={fields} />}
      {diff.map(
        ({ field, patch, known_after }) =>
          patch && (
            <figure key={field} className={FRAME}>
              <figcaption className={clsx(CELL, "border-b bg-panel")}>
                <span className="font-medium font-mono">{revealHidden(field)}</span>
                {known_after !== undefined && (
                  <span className="ml-2 text-muted italic">{t("knownAfter", { step: known_after })}</span>
                )}
              </figcaption>
              <PatchView patch={patch} />
            </figure>
          ),
      )}
    </>
  );
}
