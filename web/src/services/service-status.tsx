import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Service, ServiceStatus } from "../../../src/modules/services/contract/services.ts";
import { api, apiUrl } from "../lib/api.ts";
import { Badge } from "../ui/badge.tsx";

/** Each check sends a request to the outside service, so checks are a minute apart. */
const CHECK_MS = 60_000;

const TONES: Partial<Record<ServiceStatus["state"], "good" | "caution">> = {
  ok: "good",
  unverified: "caution",
};

export function useStatus({ name }: Service): UseQueryResult<ServiceStatus> {
  const path = apiUrl("GET", "/services/{name}/status", { params: { name } });
  return useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => api.request("GET", "/services/{name}/status", { params: { name }, signal }),
    staleTime: CHECK_MS / 4,
    refetchInterval: CHECK_MS,
  });
}

export function StatusBadge({ service }: { service: Service }): ReactNode {
  const { t } = useTranslation("services");
  const { data, isError } = useStatus(service);
  if (!data || isError) return <Badge>{t(isError ? "state_unknown" : "state_checking")}</Badge>;
  return <Badge tone={TONES[data.state] ?? "danger"}>{t(`state_${data.state}`)}</Badge>;
}
