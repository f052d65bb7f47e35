import { LayoutDashboard } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useCanWrite } from "../lib/me.ts";
import type { Slots } from "../lib/module.ts";
import { Button } from "../ui/button.tsx";
import BoardPicker from "./board-picker.tsx";
import { drawOnBoard } from "./editor/opening.ts";

/** Takes a query from the Data page to the widget editor of a board. */
export default function DrawQuery({ sql, name }: Slots["queryActions"]): ReactNode {
  const { t } = useTranslation(["editor", "boards"]);
  const [isOpen, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  if (!useCanWrite()) return null;
  return (
    <>
      <Button ref={opener} disabled={sql === ""} onClick={() => setOpen(true)}>
        <LayoutDashboard />
        {t("boards:addToBoard")}
      </Button>
      {isOpen && (
        <BoardPicker
          opener={opener}
          submitLabel={t("continue")}
          onPick={(boardId) => drawOnBoard(boardId, { title: name, data: { sql } })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
