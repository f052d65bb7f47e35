import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { WATCHING_MS } from "../../chat/approvals/queries.ts";
import { getQuery } from "../../lib/queries.ts";
import { TEXT_LINK } from "../../ui/button.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { ChangeCard } from "./change-card.tsx";

/** The change that a tool call made. It is read from the log, since the call's result does not know of a later undo. */
export default function Written({ changeId }: { changeId: string }): ReactNode {
  const { t } = useTranslation("writes");
  const query = useQuery({
    ...getQuery("/changes/{change_id}", { params: { change_id: changeId } }),
    refetchInterval: ({ state }) => (state.data?.waiting_undo ? WATCHING_MS : false),
  });
  return (
    <Loaded query={query}>
      {(change) => (
        <div className="flex flex-col gap-3 rounded-xl border bg-raised p-4">
          <ChangeCard change={change}>
            <Link href="/changes" className={TEXT_LINK}>
              {t("seeChanges")}
            </Link>
          </ChangeCard>
        </div>
      )}
    </Loaded>
  );
}
