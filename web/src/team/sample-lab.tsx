import { type UseInfiniteQueryResult, useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Table } from "../../../src/api/data.ts";
import { api } from "../lib/api.ts";
import { refresh, useList } from "../lib/queries.ts";
import { Button } from "../ui/button.tsx";
import { showError } from "../ui/toasts.tsx";

export const useTables = (): UseInfiniteQueryResult<Table[]> => useList("/tables");

export async function changeSample(method: "POST" | "DELETE"): Promise<void> {
  await api.send(method, "/sample");
  await refresh("/tables");
}

export function LoadSampleButton(): ReactNode {
  const { t } = useTranslation("team");
  const load = useMutation({ mutationFn: () => changeSample("POST"), onError: showError });
  return (
    <Button busy={load.isPending} onClick={() => load.mutate()}>
      {t("loadSample")}
    </Button>
  );
}
