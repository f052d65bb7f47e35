import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { hasStatus, recheckSignIn } from "../../lib/api.ts";
import { useDraft } from "../../lib/drafts.ts";
import { isSubmitKey } from "../../lib/keys.ts";
import { refresh } from "../../lib/queries.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/errors.tsx";
import { Modal } from "../../ui/modal.tsx";
import { Notice } from "../../ui/notice.tsx";

interface DraftDialogProps {
  boardId: string;
  /** The draft that holds what is typed. */
  draftId: string;
  title: string;
  description: string;
  submitLabel: string;
  isWide?: boolean;
  /** Is given why the last try failed, if one did. */
  onSave(lastError: unknown): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A form on a board. Only saving or Cancel drops what was typed: after Escape or a reload, it is there again. */
export function DraftDialog({
  boardId,
  draftId,
  submitLabel,
  onSave,
  children,
  ...modal
}: DraftDialogProps): ReactNode {
  const { t } = useTranslation();
  const formId = useId();
  const [draft, setDraft] = useDraft(draftId);
  const [isRestored, setRestored] = useState(draft !== undefined);

  function discard(): void {
    setDraft(undefined);
    setRestored(false);
  }
  function leave(): void {
    discard();
    modal.onClose();
  }
  const save = useMutation({
    mutationFn: onSave,
    onSuccess: leave,
    async onError(error) {
      recheckSignIn(error);
      if (hasStatus(error, 409)) await refresh("/boards/{board_id}", { params: { board_id: boardId } });
    },
  });

  const footer = (
    <>
      {save.error && (
        <div className="max-h-40 w-full overflow-y-auto">
          <ErrorNotice error={save.error} />
        </div>
      )}
      <Button onClick={leave}>{t("cancel")}</Button>
      <Button type="submit" form={formId} variant="primary" busy={save.isPending}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Modal {...modal} isSticky footer={footer}>
      {isRestored && (
        <Notice action={<Button onClick={discard}>{t("discardDraft")}</Button>}>{t("draftRestored")}</Notice>
      )}
      <form
        id={formId}
        className="grid grid-cols-1 gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (!save.isPending) save.mutate(save.error);
        }}
        onKeyDown={(event) => {
          if (isSubmitKey(event) && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
        }}
      >
        {children}
      </form>
    </Modal>
  );
}
