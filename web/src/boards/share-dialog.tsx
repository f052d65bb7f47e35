import { type UseInfiniteQueryResult, useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board, BoardLink } from "../../../src/modules/boards/contract/boards.ts";
import { api } from "../lib/api.ts";
import { formatTime } from "../lib/format.ts";
import { oneOf } from "../lib/forms.ts";
import { change, useList } from "../lib/queries.ts";
import { showError } from "../lib/toasts.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { SelectField } from "../ui/fields.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Modal } from "../ui/modal.tsx";
import { Section, SectionRow } from "../ui/page.tsx";
import { Secret } from "../ui/secret.tsx";
import { ColumnFields, useColumnChoices } from "./link-columns.tsx";
import { changeBoard } from "./use-board.ts";

const SHARINGS = ["private", "view", "edit"] as const;

/** An edit can put a link behind, so the list is read again for each revision. */
function useLinks({ id, revision }: Board): UseInfiniteQueryResult<BoardLink[]> {
  const links = useList("/boards/{board_id}/links", { params: { board_id: id } });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision is the cue
  useEffect(() => void links.refetch({ cancelRefetch: links.isFetched }), [revision]);
  return links;
}

/** Tells the owner that the public sees an older board than they do. */
export function LinksBehind({ board, onClick }: { board: Board; onClick(): void }): ReactNode {
  const { t } = useTranslation("boards");
  if (!useLinks(board).data?.some(({ is_behind }) => is_behind)) return null;
  return (
    <Button variant="ghost" className="h-8! px-2! text-caution!" onClick={onClick}>
      {t("linkBehind")}
    </Button>
  );
}

export function ShareDialog({ board, onClose }: { board: Board; onClose(): void }): ReactNode {
  const { t } = useTranslation(["boards", "common"]);
  const links = useLinks(board);
  const columns = useColumnChoices(board, links.data?.[0]?.columns);
  const request = { revision: board.revision, columns: columns.confirmed };
  const [made, setMade] = useState<BoardLink>();
  const share = useMutation({
    mutationFn: (sharing: string) =>
      changeBoard(
        api.request("PATCH", "/boards/{board_id}", {
          params: { board_id: board.id },
          body: { sharing: oneOf(SHARINGS, sharing) },
        }),
      ),
    onError: showError,
  });
  const makeLink = async (): Promise<void> =>
    setMade(
      await change("POST", "/boards/{board_id}/links", { params: { board_id: board.id }, body: request }),
    );
  async function revoke(id: string): Promise<void> {
    await change("DELETE", "/boards/{board_id}/links/{link_id}", {
      params: { board_id: board.id, link_id: id },
    });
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
      <ColumnFields {...columns} />
      <Section
        title={t("links")}
        description={t("linksText")}
        action={
          <ActionButton action={makeLink} disabled={columns.isLoading}>
            {t("createLink")}
          </ActionButton>
        }
      >
        {made?.url && (
          <div className="grid gap-1.5 p-4">
            <Secret label={t("link")} value={made.url} />
            <p className="text-muted text-xs">{t("common:shownOnce")}</p>
          </div>
        )}
        <LoadedList list={links} empty={t("noLinks")}>
          {(items) =>
            items.map(({ id, revision, is_behind, created_at }) => (
              <SectionRow key={id} label={t("revision", { revision })} detail={formatTime(created_at)}>
                {is_behind && <Badge tone="caution">{t("behind")}</Badge>}
                <ActionButton
                  action={() =>
                    change("PUT", "/boards/{board_id}/links/{link_id}", {
                      params: { board_id: board.id, link_id: id },
                      body: request,
                    })
                  }
                  disabled={columns.isLoading}
                >
                  {t("updateLink")}
                </ActionButton>
                <ActionButton action={() => revoke(id)}>{t("revoke")}</ActionButton>
              </SectionRow>
            ))
          }
        </LoadedList>
      </Section>
    </Modal>
  );
}
