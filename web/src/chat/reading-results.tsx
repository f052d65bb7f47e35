import { BookText, Globe } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { JsonObject } from "../../../src/shared/common.ts";
import { dotted } from "../lib/format.ts";
import { entryPath } from "../lib/navigation.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { SafeLink } from "./markdown.tsx";
import { objectsIn, textIn } from "./result-fields.tsx";

function Source({ source }: { source: JsonObject }): ReactNode {
  const { t } = useTranslation("chat");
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
export function Sources({ result }: { result: JsonObject }): ReactNode {
  const { t } = useTranslation("chat");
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

/** The part of a file, page or document that the model was given. */
export function Reading({ result }: { result: JsonObject }): ReactNode {
  const { t } = useTranslation("chat");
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
        <CodeBlock code={textIn(result.text)} title={about || t("result")} wraps />
      )}
    </>
  );
}
