import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Disclosure } from "../../ui/disclosure.tsx";
import { LoadMore } from "../../ui/loaded.tsx";
import { useThreadPages, withoutRepeats } from "./thread-queries.ts";
import { ThreadRow } from "./thread-row.tsx";

/** What teammates have shared. It takes no room until there is something. */
export function SharedThreads({ query, onOpen }: { query: string; onOpen?(): void }): ReactNode {
  const { t } = useTranslation("threads");
  const pages = useThreadPages(query, "shared");
  const threads = withoutRepeats(pages.data?.pages.flat() ?? []);
  if (threads.length === 0) return null;
  return (
    <nav aria-label={t("sharedWithTeam")} className="max-h-[28%] shrink-0 overflow-y-auto border-t px-2 py-1">
      <Disclosure
        suggestOpen
        summary={t("sharedWithTeam")}
        summaryClassName="px-2.5 font-medium text-muted text-xs"
      >
        <ul>
          {threads.map((thread) => (
            <ThreadRow key={thread.id} thread={thread} onOpen={onOpen} isReadOnly />
          ))}
        </ul>
        <LoadMore list={pages} />
      </Disclosure>
    </nav>
  );
}
