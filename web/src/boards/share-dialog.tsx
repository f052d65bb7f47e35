import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board, BoardLink } from "../../../src/api/boards.ts";
import { formatTime } from "../lib/format.ts";
import { change, useList } from "../lib/queries.ts";
import { Section, SectionRow } from "../shell/page.tsx";
import { ActionButton } from "../ui/action-button.tsx";
import { SelectField } from "../ui/fields.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Modal } from "../ui/modal.tsx";
import { Secret } from "../ui/secret.tsx";
import { showError } from "../ui/toasts.tsx";
import { boardPath } from "./panel-state.ts";
import { changeBoard } from "./use-board.ts";

const SHARINGS = ["private", "view", "edit"] as const;

export function ShareDialog({ board, onClose }: { board: Board; onClose(): void }): ReactNode {
  const { t } = useTranslation(["boards", "common"]);
  const path = `${boardPath(board.id)}/links`;
  const links = useList<BoardLink>(path);
  const [made, setMade] = useState<BoardLink>();
  const share = useMutation({
    mutationFn: (sharing: string) => changeBoard("PATCH", boardPath(board.id), { sharing }),
    onError: showError,
  });
  const makeLink = async (): Promise<void> =>
    setMade(await change("POST", path, { revision: board.revision }));
  async function revoke(id: string): Promise<void> {
    await change("DELETE", `${path}/${id}`);
    if (made?.id === id) setMade(undefined);
  }
  return (
    <Modal title={t("share")} description={board.title} onClose={onClose} isSticky={Boolean(made)}>
      <SelectField
        label={t("teammates")}
        value={share.isPending ? share.variables : board.sharing}
        onChange={({ target }) => share.mutate(target.value)}
        options={SHARINGS.map((value) => ({ value, label: t(`sharing_${value}`) }))}
      />
      <Section
        title={t("links")}
        description={t("linksText")}
        action={<ActionButton action={makeLink}>{t("createLink")}</ActionButton>}
      >
        {made?.url && (
          <div className="grid gap-1.5 p-4">
            <Secret label={t("link")} value={made.url} />
            <p className="text-muted text-xs">{t("common:shownOnce")}</p>
          </div>
        )}
        <LoadedList list={links} empty={t("noLinks")}>
          {(items) =>
            items.map(({ id, revision, created_at }) => (
              <SectionRow key={id} label={t("revision", { revision })} detail={formatTime(created_at)}>
                <ActionButton action={() => revoke(id)}>{t("revoke")}</ActionButton>
              </SectionRow>
            ))
          }
        </LoadedList>
      </Section>
    </Modal>
  );
}
