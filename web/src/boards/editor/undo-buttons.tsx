import { Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Board } from "../../../../src/modules/boards/contract/boards.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import type { Editing } from "../use-board.ts";

/** Undo and Redo, with their keys. The keys work while the focus is on the board or on nothing. */
export function UndoButtons({ board, editing }: { board: Board; editing: Editing }): ReactNode {
  const { t } = useTranslation(["editor", "boards"]);
  const button = useRef<HTMLButtonElement>(null);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { metaKey, ctrlKey, shiftKey, altKey, target } = event;
    const key = event.key?.toLowerCase();
    const action =
      key === "z" && !shiftKey ? "undo" : key === "z" || (key === "y" && ctrlKey) ? "redo" : undefined;
    if (!action || !(metaKey || ctrlKey) || altKey || !(target instanceof Element)) return;
    const isOnBoard = target === document.body || button.current?.closest("[data-board]")?.contains(target);
    if (!isOnBoard || target.closest("input, textarea, .yaml-editor") || !board[`can_${action}`]) return;
    event.preventDefault();
    void editing.takeBack(action);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    document.addEventListener("keydown", listener, true);
    return () => document.removeEventListener("keydown", listener, true);
  }, []);
  return (
    <>
      <IconButton
        ref={button}
        icon={Undo2}
        label={t("boards:undo")}
        disabled={!board.can_undo}
        onClick={() => editing.takeBack("undo")}
      />
      <IconButton
        icon={Redo2}
        label={t("redo")}
        disabled={!board.can_redo}
        onClick={() => editing.takeBack("redo")}
      />
    </>
  );
}

export function ConflictNotice({ editing }: { editing: Editing }): ReactNode {
  const { t } = useTranslation(["editor", "boards", "common"]);
  const { conflict } = editing;
  const isBlocked = conflict === "undo" || conflict === "redo";
  const action = (
    <>
      {isBlocked && <Button onClick={() => editing.takeBack(conflict, true)}>{t(`skip_${conflict}`)}</Button>}
      <Button onClick={editing.dismissConflict}>{t("common:close")}</Button>
    </>
  );
  return (
    <Notice isError action={action}>
      {isBlocked
        ? t(`blocked_${conflict}`)
        : conflict === "nothing_left"
          ? t("nothingLeft")
          : t("boards:conflict")}
    </Notice>
  );
}
