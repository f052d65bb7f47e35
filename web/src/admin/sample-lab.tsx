import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Table } from "../../../src/shared/tables.ts";
import { api } from "../lib/api.ts";
import { refresh, refreshUnder, useList } from "../lib/queries.ts";
import { ActionButton } from "../ui/action-button.tsx";

export const useTables = (): UseInfiniteQueryResult<Table[]> => useList("/tables");

export async function changeSample(method: "POST" | "DELETE"): Promise<void> {
  await api.request(method, "/sample");
  await Promise.all([refresh("/tables"), refresh("/services"), refreshUnder("/network")]);
}

export function LoadSampleButton(): ReactNode {
  const { t } = useTranslation();
  return <ActionButton action={() => changeSample("POST")}>{t("loadSample")}</ActionButton>;
}
