import { BookText, Globe } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { JsonObject } from "../../../src/shared/common.ts";
import { SafeLink } from "../chat/markdown.tsx";
import { objectsIn, textIn } from "../chat/result-fields.tsx";
import { isTable } from "../chat/result-table.tsx";
import { ToolOutput } from "../chat/tool-details.tsx";
import { dotted } from "../lib/format.ts";
import type { ToolView } from "../lib/module.ts";
import { entryPath } from "./entry-path.ts";

function Source({ source }: { source: JsonObject }): ReactNode {
  const { t } = useTranslation("memory");
  const [link, title] = [textIn(source.link), textIn(source.title)];
  const page = Number(source.page);
  const Icon = link ? Globe : BookText;
  return (
    <li className="flex gap-2.5 px-3.5 py-2.5">
      <Icon className="mt-0.5 text-muted" />
      <div className="wrap-anywhere min-w-0">
        <p className="[&_a]:font-medium [&_a]:text-accent [&_a]:hover:underline">
          {link ? (
            <SafeLink href={link}>{title || link}</SafeLink>
          ) : (
            <Link href={entryPath(textIn(source.id))}>{title}</Link>
          )}
        </p>
        <p className="text-muted text-xs">
          {dotted(
            URL.parse(link)?.host,
            textIn(source.date),
            textIn(source.source),
            page && t("page", { page }),
          )}
        </p>
        <p className="mt-0.5 line-clamp-2 text-[13px]">{textIn(source.snippet ?? source.text)}</p>
      </div>
    </li>
  );
}

/** What a search of the web or of the knowledge base found. */
function Sources({ result }: { result: JsonObject }): ReactNode {
  const { t } = useTranslation("memory");
  if (result.status !== "success" || isTable(result)) return <ToolOutput result={result} />;
  const sources = [...objectsIn(result.results, result.passages).entries()];
  if (sources.length === 0) return <p className="text-muted">{t("noSources")}</p>;
  return (
    <>
      {textIn(result.answer) && <p className="wrap-anywhere">{textIn(result.answer)}</p>}
      <ol aria-label={t("sources")} className="divide-y rounded-xl border">
        {sources.map(([rank, source]) => (
          <Source key={rank} source={source} />
        ))}
      </ol>
    </>
  );
}

export const SEARCH_VIEW: ToolView = {
  Result: Sources,
  startsOpen: ({ status }) => status === "success",
  hidesArguments: true,
};
