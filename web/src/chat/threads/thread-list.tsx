import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { DAY_MS } from "../../lib/period.ts";
import { type ThreadItem, useSavedState } from "../../lib/saved-state.ts";
import { useDebounced } from "../../lib/use-debounced.ts";
import { Button } from "../../ui/button.tsx";
import { SearchField } from "../../ui/fields.tsx";
import { LoadMore } from "../../ui/loaded.tsx";
import { Loading } from "../../ui/states.tsx";
import { SharedThreads } from "./shared-threads.tsx";
import { useThreadPages, withoutRepeats } from "./thread-queries.ts";
import { ThreadRow } from "./thread-row.tsx";

const TYPING_PAUSE_MS = 200;

type Period = "today" | "yesterday" | "lastWeek" | "earlier";

function periodOf({ updatedAt }: ThreadItem): Period {
  const daysAgo = Math.ceil((new Date().setHours(0, 0, 0, 0) - Date.parse(updatedAt)) / DAY_MS);
  if (daysAgo <= 0) return "today";
  if (daysAgo === 1) return "yesterday";
  return daysAgo <= 7 ? "lastWeek" : "earlier";
}

export function ThreadList({ onOpen }: { onOpen?(): void }): ReactNode {
  const { t } = useTranslation(["threads", "common"]);
  const [typed, setTyped] = useState("");
  const query = useDebounced(typed.trim(), TYPING_PAUSE_MS);

  const pages = useThreadPages(query);
  const saved = useSavedState((state) => state.threads);
  const threads = withoutRepeats(pages.data?.pages.flat() ?? (query ? [] : saved));

  return (
    <>
      <SearchField
        label={t("search")}
        className="mx-2"
        maxLength={200}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <nav aria-label={t("chats")} className="relative min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        {[...Map.groupBy(threads, periodOf)].map(([period, group]) => (
          <div key={period}>
            <p className="px-2.5 pt-4 pb-1 font-medium text-muted text-xs">{t(period)}</p>
            <ul>
              {group.map((thread) => (
                <ThreadRow key={thread.id} thread={thread} onOpen={onOpen} />
              ))}
            </ul>
          </div>
        ))}
        {threads.length === 0 && pages.isPending && <Loading />}
        {threads.length === 0 && pages.isSuccess && (
          <p className="px-4 py-8 text-center text-muted">{t(query ? "noMatches" : "noChats")}</p>
        )}
        {pages.isError && (
          <div className="grid justify-items-center gap-2 px-4 py-6 text-center text-muted">
            {t("listFailed")}
            <Button onClick={() => pages.refetch()}>{t("common:retry")}</Button>
          </div>
        )}
        <LoadMore list={pages} />
      </nav>
      <SharedThreads query={query} onOpen={onOpen} />
    </>
  );
}
