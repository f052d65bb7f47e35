import { lazy, type ReactNode, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "./copy-button.tsx";
import { ScrollArea } from "./scroll-area.tsx";

const Highlighted = lazy(() => import("./highlighted.tsx"));

/** Beyond this, colouring would make a streaming answer stutter. */
const HIGHLIGHTED_CHARS = 20_000;

export function CodeBlock({
  code,
  language,
  title,
}: {
  code: string;
  language?: string;
  title?: string;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="min-w-0 overflow-hidden rounded-xl border bg-panel">
      <div className="flex items-center justify-between pt-0.5 pr-1 pl-3.5 text-muted text-xs">
        <span className="truncate">{title ?? language}</span>
        <CopyButton text={code} label={t("copyCode")} />
      </div>
      <ScrollArea className="max-h-112">
        <pre className="w-fit px-3.5 pb-3 font-mono text-[13px] leading-relaxed">
          <Suspense fallback={code}>
            {language && code.length < HIGHLIGHTED_CHARS ? (
              <Highlighted code={code} language={language} />
            ) : (
              code
            )}
          </Suspense>
        </pre>
      </ScrollArea>
    </div>
  );
}
