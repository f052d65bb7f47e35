import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { FieldChange } from "../../../../src/shared/approvals.ts";
import { revealHidden } from "../../lib/json.ts";

const FIELDS_SHOWN = 3;
const VALUE_CHARS = 60;

function short(value: unknown, name: string | undefined): string {
  const text = revealHidden(name ?? JSON.stringify(value));
  return text.length > VALUE_CHARS ? `${text.slice(0, VALUE_CHARS)}…` : text;
}

const linesWith = (sign: string, patch: string): number =>
  patch.split("\n").filter((line) => line.startsWith(sign)).length;

function Values({
  change: { before, after, patch, in_words, known_after },
}: {
  change: FieldChange;
}): ReactNode {
  const { t } = useTranslation(["plans", "approvals"]);
  if (patch) return t("lines", { added: linesWith("+", patch), removed: linesWith("-", patch) });
  const absence =
    known_after === undefined
      ? after === undefined && t("approvals:noValue")
      : t("approvals:knownAfter", { step: known_after });
  return (
    <>
      {before !== undefined && (
        <>
          <span className="text-danger">{short(before, in_words?.before)}</span>
          {" → "}
        </>
      )}
      {absence ? (
        <span className="font-sans italic">{absence}</span>
      ) : (
        <span className="text-good">{short(after, in_words?.after)}</span>
      )}
    </>
  );
}

/** The start of a diff, a line for each field. */
export function ShortDiff({ diff }: { diff: FieldChange[] }): ReactNode {
  const { t } = useTranslation(["plans", "approvals"]);
  if (diff.length === 0) return <p className="text-muted">{t("approvals:noDifference")}</p>;
  return (
    <div>
      {diff.slice(0, FIELDS_SHOWN).map((change) => (
        <p key={change.field} className="font-mono">
          <span className="text-muted">{revealHidden(change.field)}</span> <Values change={change} />
        </p>
      ))}
      {diff.length > FIELDS_SHOWN && (
        <p className="text-muted">{t("moreFields", { count: diff.length - FIELDS_SHOWN })}</p>
      )}
    </div>
  );
}
