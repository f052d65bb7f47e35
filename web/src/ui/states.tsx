import { clsx } from "clsx";
import { Info, LoaderCircle, type LucideIcon, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "../lib/api.ts";
import { Button } from "./button.tsx";

export function Loading(): ReactNode {
  const { t } = useTranslation();
  return (
    <div role="status" aria-label={t("loading")} className="grid flex-1 place-items-center p-8 text-muted">
      <LoaderCircle className="size-5 motion-safe:animate-spin" />
    </div>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-2 p-8 text-center">
      <span className="mb-1 rounded-xl border bg-panel p-3 text-muted">
        <Icon className="size-5" />
      </span>
      <h2 className="font-semibold text-base">{title}</h2>
      {text && <p className="wrap-anywhere max-w-sm text-muted">{text}</p>}
      {children && <div className="mt-2">{children}</div>}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry(): unknown }): ReactNode {
  const { t } = useTranslation();
  return (
    <div role="alert" className="flex flex-1">
      <EmptyState icon={Unplug} title={t("somethingWentWrong")} text={describeError(error)}>
        <Button onClick={() => onRetry()}>{t("retry")}</Button>
      </EmptyState>
    </div>
  );
}

interface NoticeProps {
  isError?: boolean;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ isError, action, children }: NoticeProps): ReactNode {
  return (
    <div
      role={isError ? "alert" : "status"}
      className={clsx(
        "flex flex-wrap items-center gap-2.5 rounded-xl border px-3.5 py-2.5",
        isError ? "border-danger/30 bg-danger/5 text-danger" : "bg-panel text-muted",
      )}
    >
      <Info />
      <p className="wrap-anywhere flex-1 basis-48">{children}</p>
      {action && <div className="flex flex-wrap gap-2 text-ink">{action}</div>}
    </div>
  );
}
