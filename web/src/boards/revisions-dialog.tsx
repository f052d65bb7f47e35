import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Board } from "../../../src/modules/boards/contract/boards.ts";
import { dotted, formatTime } from "../lib/format.ts";
import { useMe } from "../lib/me.ts";
import { usePersonName } from "../lib/people.ts";
import { useList } from "../lib/queries.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Badge } from "../ui/badge.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Modal } from "../ui/modal.tsx";
import { SectionRow } from "../ui/page.tsx";
import type { Editing } from "./use-board.ts";

const PARTS_SHOWN = 4;

const summarise = (changed: string[]): string =>
  changed
    .slice(0, PARTS_SHOWN)
    .map((part) => part.replace(/^(nodes|meta)\//, "").replaceAll("/", " › "))
    .join(", ") + (changed.length > PARTS_SHOWN ? "…" : "");

export function RevisionsDialog({
  board,
  editing,
  onClose,
}: {
  board: Board;
  editing: Editing;
  onClose(): void;
}): ReactNode {
  const { t } = useTranslation(["boards", "editor"]);
  const me = useMe();
  const nameOf = usePersonName();
  const revisions = useList("/boards/{board_id}/revisions", { params: { board_id: board.id } });
  return (
    <Modal title={t("revisions")} description={t("revisionsText")} onClose={onClose}>
      <LoadedList list={revisions} empty={t("noRows")}>
        {(items) => (
          <div className="divide-y rounded-xl border">
            {items.map(({ revision, user_id, by_agent, changed, undoes, redoes, created_at }) => (
              <SectionRow
                key={revision}
                label={t("revision", { revision })}
                detail={dotted(
                  user_id === me.user_id ? !by_agent && t("byYou") : nameOf(user_id),
                  by_agent && t("byAgent"),
                  formatTime(created_at),
                  undoes !== null && t("editor:undid", { revision: undoes }),
                  redoes !== null && t("editor:redid"),
                  summarise(changed),
                )}
              >
                {revision === board.revision ? (
                  <Badge tone="good">{t("current")}</Badge>
                ) : (
                  board.can_edit && (
                    <ActionButton action={() => editing.restore(revision).then(onClose)}>
                      {t("restore")}
                    </ActionButton>
                  )
                )}
              </SectionRow>
            ))}
          </div>
        )}
      </LoadedList>
    </Modal>
  );
}
