import { X } from "lucide-react";
import { Toast } from "radix-ui";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { describeError, noticeSignOut } from "../lib/api.ts";

const SHOWN_MS = 8000;

const useToast = create<{ serial: number; text?: string }>(() => ({ serial: 0 }));

export const showToast = (text: string): void =>
  useToast.setState(({ serial }) => ({ serial: serial + 1, text }));

/** For a failed action that has no place of its own to say so. */
export function showError(error: unknown): void {
  noticeSignOut(error);
  showToast(describeError(error));
}

export function Toasts(): ReactNode {
  const { t } = useTranslation();
  const { serial, text } = useToast();
  return (
    <Toast.Provider duration={SHOWN_MS} label={t("notifications")}>
      {text && (
        <Toast.Root key={serial} className="popup flex items-start gap-3 px-4 py-3">
          <Toast.Description className="wrap-anywhere flex-1">{text}</Toast.Description>
          <Toast.Close aria-label={t("close")} className="rounded p-0.5 text-muted hover:text-ink">
            <X />
          </Toast.Close>
        </Toast.Root>
      )}
      <Toast.Viewport
        label={t("notifications")}
        className="fixed top-4 right-4 z-60 w-96 max-w-[calc(100vw-2rem)] outline-none"
      />
    </Toast.Provider>
  );
}
