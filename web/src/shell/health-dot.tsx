import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../lib/api.ts";

const CHECK_EVERY_MS = 10_000;
const TIMEOUT_MS = 8000;

const DOTS = { pending: "bg-muted", success: "bg-good", error: "bg-danger" };

export function HealthDot(): ReactNode {
  const { t } = useTranslation();
  const { status } = useQuery({
    queryKey: ["health"],
    queryFn: () => api.request("GET", "/health", { signal: AbortSignal.timeout(TIMEOUT_MS) }),
    refetchInterval: CHECK_EVERY_MS,
    refetchOnReconnect: true,
    retry: false,
  });
  return (
    <p role="status" className="flex items-center gap-2 px-2.5 text-muted text-xs">
      <span className={clsx("size-2 rounded-full", DOTS[status])} />
      {t(`health_${status}`)}
    </p>
  );
}
