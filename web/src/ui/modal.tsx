import { clsx } from "clsx";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "./button.tsx";
import { ScrollArea } from "./scroll-area.tsx";

interface ModalProps {
  title: string;
  description: string;
  onClose(): void;
  /** A click outside does not close it. */
  isSticky?: boolean;
  /** For two columns. */
  isWide?: boolean;
  footer?: ReactNode;
  children: ReactNode;
}

/** A wide dialog whose body scrolls. For a question or a few fields, use `FormDialog`. */
export function Modal({
  title,
  description,
  onClose,
  isSticky,
  isWide,
  footer,
  children,
}: ModalProps): ReactNode {
  const { t } = useTranslation();
  const [opener] = useState(document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-black/50" />
        <Dialog.Content
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          onInteractOutside={(event) => isSticky && event.preventDefault()}
          className={clsx(
            "popup fixed left-1/2 flex max-w-[calc(100vw-1rem)] -translate-x-1/2 flex-col p-0",
            isWide ? "top-[2dvh] max-h-[96dvh] w-6xl" : "top-[5dvh] max-h-[90dvh] w-3xl",
          )}
        >
          <div className="flex items-start gap-2 border-b p-4">
            <div className="wrap-anywhere min-w-0 flex-1">
              <Dialog.Title className="font-semibold text-base">{title}</Dialog.Title>
              <Dialog.Description className="mt-0.5 text-muted">{description}</Dialog.Description>
            </div>
            <IconButton icon={X} label={t("close")} onClick={onClose} />
          </div>
          <ScrollArea>
            <div className="flex flex-col gap-4 p-4">{children}</div>
          </ScrollArea>
          {footer && (
            <div className="flex flex-wrap items-center justify-end gap-2 border-t p-3">{footer}</div>
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
