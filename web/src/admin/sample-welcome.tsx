import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Examples } from "../chat/welcome.tsx";
import { isAdmin, useMe } from "../lib/me.ts";
import { Notice } from "../ui/notice.tsx";
import { LoadSampleButton, useTables } from "./sample-lab.tsx";
import { TourStart } from "./sample-tour.tsx";

const COMMANDS = [
  ["tables", "/tool list_tables"],
  ["devices", "/sql SELECT * FROM netops.devices"],
  ["links", "/sql SELECT * FROM netops.topology_links"],
  ["sales", "/sql SELECT region, sum(revenue) AS revenue FROM sample.sales GROUP BY region"],
] as const;

/** What a new chat offers to try on the sample lab. */
export function SampleWelcome(): ReactNode {
  const { t } = useTranslation("sample");
  const mayLoad = isAdmin(useMe());
  const hasNoTables = useTables().data?.length === 0;
  const examples = COMMANDS.map(([idea, command]) => ({
    title: t(`idea_${idea}`),
    question: t(`question_${idea}`),
    command,
  }));
  return (
    <>
      {hasNoTables && (
        <Notice action={mayLoad && <LoadSampleButton />}>
          {t(mayLoad ? "noTables" : "noTablesAskAdmin")}
        </Notice>
      )}
      <TourStart />
      {!hasNoTables && <Examples examples={examples} />}
    </>
  );
}
