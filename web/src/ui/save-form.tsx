import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { describeError, noticeSignOut } from "../lib/api.ts";
import { type Fields, onFields } from "../lib/forms.ts";
import { Button } from "./button.tsx";
import { Notice } from "./states.tsx";

interface SaveFormProps {
  onSave(fields: Fields): Promise<unknown>;
  /** Go beside the Save button. */
  actions?: ReactNode;
  children: ReactNode;
}

/** The fields of a section, with a button that saves them and says how that went. */
export function SaveForm({ onSave, actions, children }: SaveFormProps): ReactNode {
  const { t } = useTranslation();
  const form = useRef<HTMLFormElement>(null);
  const save = useMutation({
    mutationFn: onSave,
    onError: noticeSignOut,
    onSuccess() {
      for (const input of form.current?.querySelectorAll<HTMLInputElement>("[type=password]") ?? [])
        input.value = "";
    },
  });
  return (
    <form
      ref={form}
      onSubmit={onFields(save.mutate)}
      onChange={() => save.isSuccess && save.reset()}
      className="grid gap-4 p-4"
    >
      {children}
      {save.isError && <Notice isError>{describeError(save.error)}</Notice>}
      <div className="flex items-center justify-end gap-2">
        <span role="status" className="mr-1 text-good">
          {save.isSuccess && t("saved")}
        </span>
        {actions}
        <Button type="submit" variant="primary" busy={save.isPending}>
          {t("save")}
        </Button>
      </div>
    </form>
  );
}
