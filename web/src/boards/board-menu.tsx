import { Copy, Ellipsis, FileDown, type LucideIcon, Pencil, Trash } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { BoardSummary } from "../../../src/modules/boards/contract/boards.ts";
import { api } from "../lib/api.ts";
import { isAdmin, useCanWrite, useMe } from "../lib/me.ts";
import { goTo } from "../lib/navigation.ts";
import { refresh } from "../lib/queries.ts";
import { saveFile } from "../lib/save-file.ts";
import { showError } from "../lib/toasts.ts";
import { IconButton } from "../ui/button.tsx";
import { Field } from "../ui/fields.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { boardPath, setPanelBoard, usePanel } from "./panel-state.ts";
import { changeBoard } from "./use-board.ts";

export function useOwns({ user_id }: BoardSummary): boolean {
  const me = useMe();
  return isAdmin(me) || (me.role !== "viewer" && me.user_id === user_id);
}

export function MenuItem({
  icon: Icon,
  label,
  action,
}: {
  icon: LucideIcon;
  label: string;
  action(): unknown;
}): ReactNode {
  return (
    <DropdownMenu.Item
      className="popup-item"
      onSelect={() => Promise.resolve().then(action).catch(showError)}
    >
      <Icon className="text-muted" />
      {label}
    </DropdownMenu.Item>
  );
}

interface BoardMenuProps {
  board: BoardSummary;
  onDeleted?(): void;
  /** More items, which go first. */
  children?: ReactNode;
}

export function BoardMenu({ board, onDeleted, children }: BoardMenuProps): ReactNode {
  const { t } = useTranslation(["boards", "common"]);
  const { id, title, can_edit } = board;
  const path = boardPath(id);
  const [canWrite, isOwn] = [useCanWrite(), useOwns(board)];
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const opener = useRef<HTMLButtonElement>(null);
  const shared = { opener, onClose: () => setDialog(undefined) };

  const exportYaml = async (): Promise<void> =>
    saveFile(
      `${title}.yaml`,
      await (await api.fetch("GET", "/boards/{board_id}/export", { params: { board_id: id } })).blob(),
    );
  const duplicate = async (): Promise<void> =>
    goTo(
      boardPath(
        (await changeBoard(api.request("POST", "/boards/{board_id}/copy", { params: { board_id: id } }))).id,
      ),
    );
  async function remove(): Promise<void> {
    await api.request("DELETE", "/boards/{board_id}", { params: { board_id: id } });
    if (usePanel.getState().boardId === id) setPanelBoard(undefined);
    onDeleted?.();
    await refresh("/boards");
  }

  return (
    <>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <IconButton ref={opener} icon={Ellipsis} label={t("optionsFor", { title })} />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content align="end" collisionPadding={8} className="popup min-w-44">
            {children}
            <MenuItem icon={FileDown} label={t("exportYaml")} action={exportYaml} />
            {can_edit && <MenuItem icon={Pencil} label={t("rename")} action={() => setDialog("rename")} />}
            {canWrite && <MenuItem icon={Copy} label={t("duplicate")} action={duplicate} />}
            {isOwn && <MenuItem icon={Trash} label={t("common:delete")} action={() => setDialog("delete")} />}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      {dialog === "rename" && (
        <FormDialog
          {...shared}
          title={t("renameBoard")}
          description={t("nameText")}
          submitLabel={t("common:save")}
          onSubmit={(fields) =>
            changeBoard(
              api.request("PATCH", "/boards/{board_id}", { params: { board_id: id }, body: fields }),
            )
          }
          draftName={path}
        >
          <Field label={t("title")} name="title" defaultValue={title} maxLength={200} required />
        </FormDialog>
      )}
      {dialog === "delete" && (
        <FormDialog
          {...shared}
          title={t("deleteBoard")}
          description={t("deleteText", { title })}
          submitLabel={t("common:delete")}
          isDestructive
          onSubmit={remove}
        />
      )}
    </>
  );
}
