import { useMutation } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import { Dialog } from "radix-ui";
import type { RefObject } from "react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { recheckSignIn } from "../lib/api.ts";
import type { Fields } from "../lib/forms.ts";
import { Button, type ButtonProps, IconButton } from "./button.tsx";
import { DraftForm, type Editing, useFormDraft } from "./draft-form.tsx";
import { ErrorNotice } from "./errors.tsx";

interface Question<Result> {
  title: string;
  description: string;
  submitLabel: string;
  isDestructive?: boolean;
  onSubmit(fields: Fields): Promise<Result>;
  /** Keeps the dialog open to show what came back, such as a new key. */
  showResult?(result: Result): ReactNode;
  /** Names what is typed here, if the page and the title do not. */
  draftName?: string;
  editing?: Editing;
  children?: ReactNode;
}

interface FormDialogProps<Result> extends Question<Result> {
  onClose(): void;
  /** Gets the focus back afterwards. */
  opener: RefObject<HTMLElement | null>;
}

/** Asks for a confirmation or a few fields. It closes once `onSubmit` succeeds, and shows why if not. Only Cancel drops what was typed. */
export function FormDialog<Result>(props: FormDialogProps<Result>): ReactNode {
  const { t } = useTranslation();
  const { showResult, onClose } = props;
  const draft = useFormDraft(props.draftName ?? `${location.pathname} ${props.title}`, props.editing);
  const submit = useMutation({
    mutationFn: (fields: Fields) => draft.save(() => props.onSubmit(fields)),
    onSuccess: () => showResult || onClose(),
    onError: recheckSignIn,
  });
  const hasResult = submit.isSuccess && showResult;

  function cancel(): void {
    draft.discard();
    onClose();
  }

  const footer = (
    <>
      {submit.isError && <ErrorNotice error={submit.error} />}
      <div className="flex justify-end gap-2">
        <Button onClick={cancel}>{t("cancel")}</Button>
        <Button type="submit" variant={props.isDestructive ? "danger" : "primary"} busy={submit.isPending}>
          {props.submitLabel}
        </Button>
      </div>
    </>
  );
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-black/50" />
        <Dialog.Content
          onCloseAutoFocus={() => props.opener.current?.focus()}
          // A stray click must not lose what is shown only once.
          onInteractOutside={(event) => showResult && !submit.isIdle && event.preventDefault()}
          className="popup fixed top-[12dvh] left-1/2 max-h-[84dvh] w-md max-w-[calc(100vw-2rem)] -translate-x-1/2 overflow-y-auto p-5"
        >
          <Dialog.Title className="wrap-anywhere font-semibold text-base">{props.title}</Dialog.Title>
          <Dialog.Description className="wrap-anywhere mt-1 text-muted">
            {hasResult ? t("shownOnce") : props.description}
          </Dialog.Description>
          {hasResult ? (
            <div className="mt-4 grid gap-4">
              {showResult(submit.data)}
              <Button variant="primary" autoFocus className="justify-self-end" onClick={onClose}>
                {t("done")}
              </Button>
            </div>
          ) : (
            <DraftForm
              draft={draft}
              error={submit.error}
              onSubmit={submit.mutate}
              footer={footer}
              className="mt-4 grid gap-4"
            >
              {props.children}
            </DraftForm>
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface DialogButtonProps<Result> extends Question<Result> {
  /** The dialog's title by default. */
  label?: string;
  /** Stands in for the label, as in a row of a list. */
  icon?: LucideIcon;
  variant?: ButtonProps["variant"];
}

/** A button and the dialog that it opens. */
export function DialogButton<Result>({
  label,
  icon,
  variant,
  ...question
}: DialogButtonProps<Result>): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const button = { ref: opener, variant, onClick: () => setOpen(true) };
  const text = label ?? question.title;
  return (
    <>
      {icon ? <IconButton icon={icon} label={text} {...button} /> : <Button {...button}>{text}</Button>}
      {isOpen && <FormDialog {...question} opener={opener} onClose={() => setOpen(false)} />}
    </>
  );
}
