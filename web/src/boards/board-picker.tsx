import { useQuery } from "@tanstack/react-query";
import { type ReactNode, type RefObject, useState } from "react";
import { useTranslation } from "react-i18next";
import type { BoardSummary } from "../../../src/modules/boards/contract/boards.ts";
import { api } from "../lib/api.ts";
import { ErrorNotice } from "../ui/errors.tsx";
import { Field, SelectField } from "../ui/fields.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { changeBoard } from "./use-board.ts";

const NEW = "new";

/** The boards that the user may edit, the last changed first. */
async function editableBoards(): Promise<BoardSummary[]> {
  const all: BoardSummary[] = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page: { items: BoardSummary[]; next: string | null } = await api.request("GET", "/boards", {
      query: { cursor },
    });
    all.push(...page.items);
    cursor = page.next;
  }
  return all.filter(({ can_edit }) => can_edit).sort((a, b) => b.updated_at.localeCompare(a.updated_at));
}

interface BoardPickerProps {
  /** The board that is chosen at first, in place of the last changed. */
  suggestedId?: string;
  submitLabel: string;
  /** Gets the chosen board, which has been made if it is new. The dialog stays open to show what this throws. */
  onPick(boardId: string): unknown;
  onClose(): void;
  opener: RefObject<HTMLElement | null>;
}

/** Asks which board something goes on: one that the user may edit, or a new one. */
export default function BoardPicker({ suggestedId, onPick, ...dialog }: BoardPickerProps): ReactNode {
  const { t } = useTranslation(["editor", "boards"]);
  const boards = useQuery({ queryKey: ["/boards", "editable"], queryFn: editableBoards });
  const [chosen, setChosen] = useState<string>();
  if (boards.isPending) return null;
  const items = boards.data ?? [];
  const value = chosen ?? (items.find(({ id }) => id === suggestedId) ?? items[0])?.id ?? NEW;

  async function submit(title: string | undefined): Promise<void> {
    if (value !== NEW) return void (await onPick(value));
    const { id } = await changeBoard(
      api.request("POST", "/boards", { body: { title: title?.trim() || t("boards:untitled") } }),
    );
    // If `onPick` fails, a second try must not make a second board.
    setChosen(id);
    await onPick(id);
  }

  return (
    <FormDialog
      {...dialog}
      title={t("boards:addToBoard")}
      description={t("pickBoard")}
      onSubmit={({ title }) => submit(title)}
    >
      {boards.error && <ErrorNotice error={boards.error} />}
      <SelectField
        label={t("board")}
        value={value}
        options={[
          ...items.map(({ id, title }) => ({ value: id, label: title })),
          { value: NEW, label: t("boards:newBoard") },
        ]}
        onChange={({ target }) => setChosen(target.value)}
      />
      {value === NEW && (
        <Field label={t("boards:title")} name="title" maxLength={200} placeholder={t("boards:untitled")} />
      )}
    </FormDialog>
  );
}
