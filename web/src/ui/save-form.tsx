import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { recheckSignIn } from "../lib/api.ts";
import type { Fields } from "../lib/forms.ts";
import { Button } from "./button.tsx";
import { DraftForm, type Editing, useFormDraft } from "./draft-form.tsx";
import { ErrorNotice } from "./errors.tsx";

interface SaveFormProps {
  onSave(fields: Fields): Promise<unknown>;
  editing: Editing & Pick<Required<Editing>, "path">;
  onReset?(): void;
  /** Go beside the Save button. */
  actions?: ReactNode;
  children: ReactNode;
}

/** The fields of a section, with a button that saves them and says how that went. */
export function SaveForm({ onSave, editing, onReset, actions, children }: SaveFormProps): ReactNode {
  const { t } = useTranslation();
  const draft = useFormDraft(editing.path, editing);
  const save = useMutation({
    mutationFn: (fields: Fields) => draft.save(() => onSave(fields)),
    onError: recheckSignIn,
  });
  const footer = (
    <>
      {save.isError && <ErrorNotice error={save.error} />}
      <div className="flex items-center justify-end gap-2">
        <span role="status" className="mr-1 text-good">
          {save.isSuccess && t("saved")}
        </span>
        {actions}
        <Button type="submit" variant="primary" busy={save.isPending}>
          {t("save")}
        </Button>
      </div>
    </>
  );
  return (
    <DraftForm
      draft={draft}
      error={save.error}
      onSubmit={save.mutate}
      onReset={onReset}
      onChange={() => save.isSuccess && save.reset()}
      footer={footer}
      className="grid gap-4 p-4"
    >
      {children}
    </DraftForm>
  );
}
