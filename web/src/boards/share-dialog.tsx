import { type UseInfiniteQueryResult, useMutation } from "@tanstack/react-query";
import { partition } from "es-toolkit";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board, BoardLink } from "../../../src/modules/boards/contract/boards.ts";
import { api } from "../lib/api.ts";
import { dotted, formatTime } from "../lib/format.ts";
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
import type { View } from "./view.ts";
import { filterName, filterText, rangeText } from "./view-text.ts";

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

interface ShareDialogProps {
  board: Board;
  /** A new link keeps to this range and these filters. */
  view: View;
  followsRange: boolean;
  onClose(): void;
}

function LinkScope({ board, view, followsRange }: Omit<ShareDialogProps, "onClose">): ReactNode {
  const { t } = useTranslation("time");
  const [free, fixed] = partition(board.board.filters, ({ id }) => view.filters[id] === null);
  return (
    <div className="wrap-anywhere grid gap-1 p-4 text-[13px] empty:hidden">
      {followsRange && <p>{t("linkRange", { range: rangeText(view.range) })}</p>}
      {fixed.length > 0 && (
        <p>
          {t("linkFixed", { filters: dotted(...fixed.map((filter) => filterText(filter, view.filters))) })}
        </p>
      )}
      {free.length > 0 && <p>{t("linkFree", { filters: dotted(...free.map(filterName)) })}</p>}
    </div>
  );
}

export function ShareDialog({ board, view, followsRange, onClose }: ShareDialogProps): ReactNode {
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
      await change("POST", "/boards/{board_id}/links", {
        params: { board_id: board.id },
        body: { ...request, time_range: view.range, filters: view.filters },
      }),
    );
  const scopeOf = ({ time_range, filters }: Pick<BoardLink, "time_range" | "filters">): string[] => [
    followsRange ? rangeText(time_range) : "",
    ...board.board.filters
      .filter(({ id }) => (filters[id] ?? null) !== null)
      .map((filter) => filterText(filter, filters)),
  ];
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
        <LinkScope board={board} view={view} followsRange={followsRange} />
        {made?.url && (
          <div className="grid gap-1.5 p-4">
            <Secret label={t("link")} value={made.url} />
            <p className="text-muted text-xs">{t("common:shownOnce")}</p>
          </div>
        )}
        <LoadedList list={links} empty={t("noLinks")}>
          {(items) =>
            items.map(({ id, revision, is_behind, created_at, ...scope }) => (
              <SectionRow
                key={id}
                label={t("revision", { revision })}
                detail={dotted(formatTime(created_at), ...scopeOf(scope))}
              >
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
