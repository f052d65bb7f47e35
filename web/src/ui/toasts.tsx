import { X } from "lucide-react";
import { Toast } from "radix-ui";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useToast } from "../lib/toasts.ts";
import { ErrorText, Remedy } from "./errors.tsx";

const SHOWN_MS = 8000;

export function Toasts(): ReactNode {
  const { t } = useTranslation();
  const { serial, shown } = useToast();
  return (
    <Toast.Provider duration={SHOWN_MS} label={t("notifications")}>
      {shown && (
        <Toast.Root key={serial} className="popup flex items-start gap-3 px-4 py-3">
          <Toast.Description className="wrap-anywhere flex-1">
            <ErrorText {...shown} />
            <div className="mt-2 flex flex-wrap gap-2 empty:hidden">
              <Remedy kind={shown.kind} />
            </div>
          </Toast.Description>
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
