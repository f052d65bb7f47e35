import { LoaderCircle, type LucideIcon, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { explainError } from "../lib/errors.ts";
import { Button } from "./button.tsx";
import { ErrorText, Remedy } from "./errors.tsx";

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
  text?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-2 p-8 text-center">
      <span className="mb-1 rounded-xl border bg-panel p-3 text-muted">
        <Icon className="size-5" />
      </span>
      <h2 className="font-semibold text-base">{title}</h2>
      {text && <div className="wrap-anywhere max-w-sm text-muted">{text}</div>}
      {children && <div className="mt-2">{children}</div>}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry(): unknown }): ReactNode {
  const { t } = useTranslation();
  const explanation = explainError(error);
  return (
    <div role="alert" className="flex flex-1">
      <EmptyState icon={Unplug} title={t("somethingWentWrong")} text={<ErrorText {...explanation} />}>
        <Remedy kind={explanation.kind} />
        <Button onClick={() => onRetry()}>{t("retry")}</Button>
      </EmptyState>
    </div>
  );
}
