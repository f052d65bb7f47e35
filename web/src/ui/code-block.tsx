import { clsx } from "clsx";
import { lazy, type ReactNode, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "./copy-button.tsx";
import { ScrollArea } from "./scroll-area.tsx";

const Highlighted = lazy(() => import("./highlighted.tsx"));

/** Beyond this, colouring would make a streaming answer stutter. */
const HIGHLIGHTED_CHARS = 20_000;

interface CodeBlockProps {
  code: string;
  language?: string;
  title?: string;
  /** For text of which no part may be out of sight, such as what is to be approved. */
  wraps?: boolean;
}

export function CodeBlock({ code, language, title, wraps }: CodeBlockProps): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="min-w-0 overflow-hidden rounded-xl border bg-panel">
      <div className="flex items-center justify-between pt-0.5 pr-1 pl-3.5 text-muted text-xs">
        <span className="truncate">{title ?? language}</span>
        <CopyButton text={code} label={t("copyCode")} />
      </div>
      <ScrollArea className="max-h-112">
        <pre
          className={clsx(
            "px-3.5 pb-3 font-mono text-[13px] leading-relaxed",
            wraps ? "wrap-anywhere whitespace-pre-wrap" : "w-fit",
          )}
        >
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
