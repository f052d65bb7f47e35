import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../src/shared/common.ts";
import { Caveats } from "../chat/result-fields.tsx";
import { ToolOutput } from "../chat/tool-details.tsx";
import { Badge } from "../ui/badge.tsx";

const COUNTS = ["same", "differing", "only_left", "only_right", "duplicate_keys", "without_key"] as const;

export function Comparison({ result }: { result: JsonObject }): ReactNode {
  const { t } = useTranslation("data");
  if (result.status !== "success") return <ToolOutput result={result} />;
  const counts: JsonObject = Object(result.counts);
  return (
    <>
      <p className="flex flex-wrap gap-1.5">
        {COUNTS.filter((kind) => Number(counts[kind]) > 0).map((kind) => (
          <Badge key={kind} tone={kind === "same" ? "good" : "caution"}>
            {t(`compare_${kind}`, { total: Number(counts[kind]) })}
          </Badge>
        ))}
      </p>
      <p className="wrap-anywhere text-[13px] text-muted">
        {t("compared", { fields: String(result.compared) })}
      </p>
      <Caveats result={result} />
      {result.row_count === 0 ? <p>{t("noFindings")}</p> : <ToolOutput result={result} />}
    </>
  );
}
