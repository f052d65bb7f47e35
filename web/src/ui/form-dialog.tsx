import { useMutation } from "@tanstack/react-query";
import { Dialog } from "radix-ui";
import type { ReactNode, RefObject } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "../lib/api.ts";
import { onFields } from "../lib/forms.ts";
import { Button } from "./button.tsx";
import { Notice } from "./states.tsx";

interface FormDialogProps {
  title: string;
  description: string;
  submitLabel: string;
  isDestructive?: boolean;
  onSubmit(fields: Record<string, string | undefined>): Promise<unknown>;
  onClose(): void;
  /** Gets the focus back afterwards. */
  opener: RefObject<HTMLElement | null>;
  children?: ReactNode;
}

/** Asks for a confirmation or a few fields. It closes once `onSubmit` succeeds, and shows why if not. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { t } = useTranslation();
  const submit = useMutation({ mutationFn: props.onSubmit, onSuccess: props.onClose });
  return (
    <Dialog.Root open onOpenChange={props.onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-black/50" />
        <Dialog.Content
          onCloseAutoFocus={() => props.opener.current?.focus()}
          className="popup fixed top-1/4 left-1/2 w-md max-w-[calc(100vw-2rem)] -translate-x-1/2 p-5"
        >
          <Dialog.Title className="font-semibold text-base">{props.title}</Dialog.Title>
          <Dialog.Description className="wrap-anywhere mt-1 text-muted">
            {props.description}
          </Dialog.Description>
          <form onSubmit={onFields(submit.mutate)} className="mt-4 grid gap-4">
            {props.children}
            {submit.error && <Notice isError>{describeError(submit.error)}</Notice>}
            <div className="flex justify-end gap-2">
              <Button onClick={props.onClose}>{t("cancel")}</Button>
              <Button
                type="submit"
                variant={props.isDestructive ? "danger" : "primary"}
                busy={submit.isPending}
              >
                {props.submitLabel}
              </Button>
            </div>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
