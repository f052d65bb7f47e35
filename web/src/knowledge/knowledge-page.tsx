import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { BookText, SearchX, StickyNote, Waypoints } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import type { MemoryGraph } from "../../../src/modules/knowledge/contract/knowledge.ts";
import { api } from "../lib/api.ts";
import { useCanWrite } from "../lib/me.ts";
import { goTo } from "../lib/navigation.ts";
import { refreshUnder } from "../lib/queries.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { SearchField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { PageHeader } from "../ui/page.tsx";
import { EmptyState, Loading } from "../ui/states.tsx";
import { EntryDialog } from "./entry-dialog.tsx";
import { EntryFields, entryFrom } from "./entry-fields.tsx";
import { entryPath } from "./entry-path.ts";
import { entriesIn, type Listed } from "./graph.ts";
import { GraphView } from "./graph-view.tsx";
import { ImportDocuments } from "./import-documents.tsx";

const POLL_MS = 4000;
const TYPING_MS = 200;
const LISTED_AT_ONCE = 100;

function EntryList({ entries }: { entries: Listed[] }): ReactNode {
  const { t } = useTranslation(["memory", "common"]);
  const [shown, setShown] = useState(LISTED_AT_ONCE);
  return (
    <div className="min-h-0 flex-1 overflow-y-auto px-2 pb-2">
      <ul aria-label={t("entries")}>
        {entries.slice(0, shown).map(({ id, kind, title, tags, excerpt }) => {
          const Icon = kind === "note" ? StickyNote : BookText;
          return (
            <li key={id}>
              <Link
                href={entryPath(id)}
                className="flex gap-2.5 rounded-lg px-2.5 py-2 -outline-offset-2 hover:bg-wash"
              >
                <Icon
                  role="img"
                  aria-hidden={false}
                  aria-label={t(`kind_${kind}`)}
                  className={kind === "note" ? "mt-0.5 text-good" : "mt-0.5 text-accent"}
                />
                <div className="wrap-anywhere min-w-0">
                  <div className="font-medium">{title}</div>
                  <div className="text-muted text-xs">{tags.map((tag) => `#${tag}`).join(" ")}</div>
                  <div className="line-clamp-2 text-[13px] text-muted">{excerpt}</div>
                </div>
              </Link>
            </li>
          );
        })}
      </ul>
      {entries.length > shown && (
        <Button variant="ghost" className="w-full" onClick={() => setShown(shown + LISTED_AT_ONCE)}>
          {t("common:loadMore")}
        </Button>
      )}
    </div>
  );
}

function Explorer({ graph }: { graph: MemoryGraph }): ReactNode {
  const { t } = useTranslation("memory");
  const [search, setSearch] = useState("");
  const q = search.trim().startsWith("#") ? "" : search.trim();
  const found = useQuery({
    queryKey: ["/knowledge/search", q, graph.nodes.length],
    async queryFn({ signal }) {
      // The next key press cancels this before anything is sent.
      await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
      return api.request("GET", "/knowledge/search", { query: { q, limit: 50 }, signal });
    },
    enabled: q !== "",
    placeholderData: keepPreviousData,
  });
  const entries = entriesIn(graph, search, (q && found.data?.items) || []);
  return (
    <div className="flex min-h-0 flex-1 flex-col lg:flex-row">
      <GraphView
        entries={entries}
        onPick={(id) => (id.startsWith("#") ? setSearch(id) : goTo(entryPath(id)))}
      />
      <div className="flex min-h-0 flex-1 flex-col border-t lg:w-80 lg:flex-none lg:border-t-0 lg:border-l">
        <div className="grid gap-2 p-3 pb-2">
          <SearchField
            label={t("search")}
            maxLength={500}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          {found.error && <ErrorNotice error={found.error} />}
        </div>
        {entries.length > 0 && <EntryList entries={entries} />}
        {entries.length === 0 &&
          (found.isFetching ? <Loading /> : <EmptyState icon={SearchX} title={t("noMatches")} />)}
      </div>
    </div>
  );
}

export default function MemoryPage(): ReactNode {
  const { t } = useTranslation(["memory", "common"]);
  const entryId = useSearchParams()[0].get("entry");
  const graph = useQuery({
    queryKey: ["/knowledge/graph"],
    queryFn: ({ signal }) => api.request("GET", "/knowledge/graph", { signal }),
    refetchInterval: POLL_MS,
  });
  const actions = useCanWrite() && (
    <>
      <ImportDocuments />
      <DialogButton
        variant="primary"
        title={t("addNote")}
        description={t("addNoteText")}
        submitLabel={t("common:save")}
        onSubmit={(fields) =>
          api
            .request("POST", "/knowledge/notes", { body: entryFrom(fields) })
            .then(() => refreshUnder("/knowledge"))
        }
      >
        <EntryFields />
      </DialogButton>
    </>
  );
  return (
    <>
      <PageHeader title={t("memory")} actions={actions} />
      <Loaded query={graph}>
        {(data) =>
          data.nodes.length > 0 ? (
            <Explorer graph={data} />
          ) : (
            <EmptyState icon={Waypoints} title={t("none")} text={t("noneText")} />
          )
        }
      </Loaded>
      {entryId && (
        <EntryDialog key={entryId} id={entryId} onClose={() => goTo("/memory", { replace: true })} />
      )}
    </>
  );
}
