import { useMutation } from "@tanstack/react-query";
import { Pencil, Plus, Trash } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board, Filter } from "../../../../src/modules/boards/contract/boards.ts";
import { dotted } from "../../lib/format.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/errors.tsx";
import { Modal } from "../../ui/modal.tsx";
import { SectionRow } from "../../ui/page.tsx";
import { saveEdits } from "../use-board.ts";
import { FilterDialog, filterPath } from "./filter-dialog.tsx";
import { filterForm } from "./filter-form.ts";
import type { PreviewScope } from "./use-preview.ts";

interface FiltersDialogProps {
  board: Board;
  scope: PreviewScope;
  onClose(): void;
}

/** Lists a board's filters. With none, it goes straight to the form for the first. */
export default function FiltersDialog({ board, scope, onClose }: FiltersDialogProps): ReactNode {
  const { t } = useTranslation("editor");
  const { filters } = board.board;
  const [edited, setEdited] = useState<{ saved?: Filter } | undefined>(filters.length > 0 ? undefined : {});
  const remove = useMutation({
    mutationFn: (id: string) => saveEdits(board, [{ path: filterPath(id), action: "delete" }]),
  });
  if (edited) return <FilterDialog board={board} scope={scope} saved={edited.saved} onClose={onClose} />;

  const add = (
    <Button variant="primary" onClick={() => setEdited({})}>
      <Plus />
      {t("addFilter")}
    </Button>
  );
  return (
    <Modal title={t("filters")} description={t("filtersText")} onClose={onClose} footer={add}>
      {filters.length === 0 && <p className="text-muted">{t("noFilters")}</p>}
      <div className="divide-y rounded-xl border empty:hidden">
        {filters.map((filter) => {
          const title = filter.label ?? filter.id;
          return (
            <SectionRow
              key={filter.id}
              label={title}
              detail={dotted(`:${filter.id}`, t(`filter_${filterForm(filter).kind}`))}
            >
              <IconButton
                icon={Pencil}
                label={t("editNamed", { title })}
                onClick={() => setEdited({ saved: filter })}
              />
              <IconButton
                icon={Trash}
                label={t("removeNamed", { title })}
                disabled={remove.isPending}
                onClick={() => remove.mutate(filter.id)}
              />
            </SectionRow>
          );
        })}
      </div>
      {remove.error && <ErrorNotice error={remove.error} />}
    </Modal>
  );
}
