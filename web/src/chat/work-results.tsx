import { ShieldBan } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../src/shared/common.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { FileLink } from "./files/file-link.tsx";
import { Caveats, idIn, objectsIn, textIn } from "./result-fields.tsx";

/** The exports, scripts and outputs of a step. They stay in view while the step is closed. */
export function MadeFiles({ result }: { result: JsonObject }): ReactNode {
  const files = objectsIn(result.file, result.files).filter(({ id }) => idIn(id));
  if (files.length === 0) return null;
  return (
    <div className="mb-2 flex flex-col gap-2">
      <div className="flex flex-wrap gap-1.5">
        {files.map(({ id, name, size }) => (
          <FileLink key={textIn(id)} id={textIn(id)} name={textIn(name)} size={Number(size) || 0} />
        ))}
      </div>
      <Caveats result={result} />
    </div>
  );
}

export function HardBlock({ reason }: { reason: string }): ReactNode {
  const { t } = useTranslation("chat");
  return (
    <div className="flex gap-2.5 rounded-xl border border-danger/30 bg-danger/5 px-3.5 py-2.5">
      <ShieldBan className="mt-0.5 text-danger" />
      <div className="wrap-anywhere min-w-0">
        <p className="font-medium text-danger">{t("hardBlock")}</p>
        <p className="mt-0.5">{reason}</p>
      </div>
    </div>
  );
}

export function CodeOutput({ result }: { result: JsonObject }): ReactNode {
  const { t } = useTranslation("chat");
  const [stdout, stderr, reason] = [result.stdout, result.stderr, result.reason].map((value) =>
    textIn(value).trimEnd(),
  );
  const hasFiles = objectsIn(result.files).length > 0;
  return (
    <>
      {stdout && <CodeBlock code={stdout} title={t("output")} />}
      {stderr && <CodeBlock code={stderr} title={t("errorOutput")} wraps />}
      {reason && <pre className="wrap-anywhere whitespace-pre-wrap text-[13px] text-danger">{reason}</pre>}
      {!stdout && !stderr && !reason && !hasFiles && <p className="text-muted">{t("noOutput")}</p>}
      {result.truncated ? <p className="text-muted text-xs">{t("outputCut")}</p> : null}
      {!hasFiles && <Caveats result={result} />}
    </>
  );
}
