import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../src/shared/common.ts";
import { Caveats, objectsIn, textIn } from "../chat/result-fields.tsx";
import { ToolOutput } from "../chat/tool-details.tsx";
import { CodeBlock } from "../ui/code-block.tsx";

export function CodeOutput({ result }: { result: JsonObject }): ReactNode {
  const { t } = useTranslation("code");
  if (!("stdout" in result)) return <ToolOutput result={result} />;
  const [stdout, stderr, reason] = [result.stdout, result.stderr, result.reason].map((value) =>
    textIn(value).trimEnd(),
  );
  const hasFiles = objectsIn(result.files).length > 0;
  return (
    <>
      {stdout && <CodeBlock code={stdout} title={t("output")} />}
      {stderr && <CodeBlock code={stderr} title={t("errorOutput")} wraps />}
      {reason && <p className="text-danger">{t("toolFailed", { ns: "chat" })}</p>}
      {reason && <pre className="wrap-anywhere whitespace-pre-wrap text-[13px] text-danger">{reason}</pre>}
      {!stdout && !stderr && !reason && !hasFiles && <p className="text-muted">{t("noOutput")}</p>}
      {result.truncated ? <p className="text-muted text-xs">{t("outputCut")}</p> : null}
      {!hasFiles && <Caveats result={result} />}
    </>
  );
}
