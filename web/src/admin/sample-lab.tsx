import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { uniq } from "es-toolkit";
import { t as translate } from "i18next";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Table } from "../../../src/shared/tables.ts";
import { api } from "../lib/api.ts";
import { refresh, refreshUnder, useList } from "../lib/queries.ts";
import { showToast } from "../lib/toasts.ts";
import { ActionButton } from "../ui/action-button.tsx";

export const useTables = (): UseInfiniteQueryResult<Table[]> => useList("/tables");

export async function changeSample(method: "POST" | "DELETE"): Promise<void> {
  const reply = await api.request(method, "/sample");
  const uses = Object.values(("used_by" in reply && reply.used_by) || {});
  const boards = uniq(uses.flatMap((usage) => usage.boards.map(({ title }) => title)));
  if (boards.length > 0) showToast(translate("sampleWasUsed", { boards }));
  await Promise.all([refresh("/tables"), refresh("/services"), refreshUnder("/network")]);
}

export function LoadSampleButton(): ReactNode {
  const { t } = useTranslation();
  return <ActionButton action={() => changeSample("POST")}>{t("loadSample")}</ActionButton>;
}
