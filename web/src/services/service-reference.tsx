import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { Markdown } from "../chat/markdown.tsx";
import { api, apiUrl } from "../lib/api.ts";
import { BASE_PATH } from "../lib/navigation.ts";
import { Button } from "../ui/button.tsx";
import { SearchField } from "../ui/fields.tsx";
import { Loaded } from "../ui/loaded.tsx";

const TYPING_MS = 250;

const PAGE_LINE = /\n+Page \d+ of (\d+)\.[^\n]*$/;

/** The reference is written for a model. For a person, each listed operation and group becomes a link to itself. */
function forReading(name: string, markdown: string): string {
  const link = (text: string, q: string): string =>
    `[${text}](${BASE_PATH}/services/${name}?${new URLSearchParams({ q })})`;
  return markdown
    .replace(PAGE_LINE, "")
    .replace(/^( *- .*\n)(?=[^\s-])/gm, "$1\n") // Otherwise the line after a list joins its last item.
    .replace(/(?<=\w)\*/g, "\\*") // A star marks a required field.
    .replace(/^#+ /gm, "### ")
    .replace(
      /^- ([A-Z]+ \/[^\s`]*?)(?=: | \(|$)/gm,
      (_line, operation) => `- ${link(`\`${operation}\``, operation)}`,
    )
    .replace(/(?<=^Groups:\n)(.+\n?)+/m, (groups) =>
      groups.replace(/(?<=^|, )([^,[\]\n]+)(?= \(\d+\))/gm, (group) => link(group, group)),
    );
}

function Matches({ name, q }: { name: string; q: string }): ReactNode {
  const { t } = useTranslation("services");
  const [place, setPlace] = useState({ q, page: 1 });
  const page = place.q === q ? place.page : 1;
  const path = apiUrl("GET", "/services/{name}/reference", { params: { name } });
  const reference = useQuery({
    queryKey: [path, q, page],
    queryFn: async ({ signal }) =>
      (
        await api.fetch("GET", "/services/{name}/reference", { params: { name }, query: { q, page }, signal })
      ).text(),
    placeholderData: keepPreviousData,
  });
  const pages = Number(PAGE_LINE.exec(reference.data ?? "")?.[1] ?? 1);
  return (
    <>
      <Loaded query={reference}>{(markdown) => <Markdown text={forReading(name, markdown)} />}</Loaded>
      {pages > 1 && (
        <div className="flex items-center justify-between gap-2">
          <Button disabled={page <= 1} onClick={() => setPlace({ q, page: page - 1 })}>
            {t("previous")}
          </Button>
          <span className="text-muted">{t("page", { page, pages })}</span>
          <Button disabled={page >= pages} onClick={() => setPlace({ q, page: page + 1 })}>
            {t("next")}
          </Button>
        </div>
      )}
    </>
  );
}

/** The query is in the address, so that Back leads from an operation to the list that it was in. */
export function ServiceReference({ name, label }: { name: string; label: string }): ReactNode {
  const [query, setQuery] = useSearchParams();
  const q = query.get("q") ?? "";
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      setQuery({ q: typed }, { replace: true });
      setTyped(undefined);
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed, setQuery]);
  return (
    <div className="flex flex-col gap-4 p-4">
      <SearchField
        label={label}
        maxLength={500}
        value={typed ?? q}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Matches name={name} q={q} />
    </div>
  );
}
