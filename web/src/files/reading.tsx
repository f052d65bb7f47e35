import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../src/shared/common.ts";
import { SafeLink } from "../chat/markdown.tsx";
import { Caveats, textIn } from "../chat/result-fields.tsx";
import { isTable } from "../chat/result-table.tsx";
import { ToolOutput } from "../chat/tool-details.tsx";
import { dotted } from "../lib/format.ts";
import type { ToolView } from "../lib/module.ts";
import { CodeBlock } from "../ui/code-block.tsx";

/** The part of a file, page or document that the model was given. */
function Reading({ result }: { result: JsonObject }): ReactNode {
  const { t } = useTranslation(["files", "chat"]);
  if (result.status !== "success" || isTable(result)) return <ToolOutput result={result} />;
  const url = textIn(result.redirected_to ?? result.url);
  const about = dotted(
    textIn(result.title ?? result.name),
    Number(result.pages) && t("pages", { count: Number(result.pages) }),
    result.next_offset &&
      t("readUpTo", { end: Number(result.next_offset), total: Number(result.total_chars) }),
  );
  return (
    <>
      {url && (
        <p className="truncate text-accent">
          <SafeLink href={url}>{url}</SafeLink>
        </p>
      )}
      {textIn(result.text).trim() && (
        <CodeBlock code={textIn(result.text)} title={about || t("chat:result")} wraps />
      )}
    </>
  );
}

export const READING_VIEW: ToolView = {
  summary: (args, result) => args.url ?? result?.name ?? result?.title,
  Result: Reading,
  Footer: Caveats,
};
