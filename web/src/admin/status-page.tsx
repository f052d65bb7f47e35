import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../lib/api.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Section, SectionRow } from "../ui/page.tsx";

const TONES = { ok: "good", warning: "caution", failing: "danger" } as const;

/** Findings put commands between backticks. The rest may quote a service, so it is not read as markdown. */
const withCode = (text: string): ReactNode =>
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move
  text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part));

export default function StatusPage(): ReactNode {
  const { t } = useTranslation("status");
  const checkup = useQuery({
    queryKey: ["/doctor"],
    queryFn: ({ signal }) => api.request("GET", "/doctor", { signal }),
    // Each check calls the model, which is paid for.
    refetchOnWindowFocus: false,
  });
  const again = (
    <Button busy={checkup.isFetching} onClick={() => checkup.refetch()}>
      {t("checkAgain")}
    </Button>
  );
  return (
    <Section title={t("status")} description={t("statusText")} action={again}>
      <Loaded query={checkup}>
        {({ checks }) =>
          checks.map(({ part, state, message, fix }) => (
            <SectionRow
              key={part + message}
              label={t(`part_${part}`)}
              detail={
                <>
                  {withCode(message)}
                  {fix && <p className="mt-1 text-ink">{withCode(fix)}</p>}
                </>
              }
            >
              <Badge tone={TONES[state]}>{t(`state_${state}`)}</Badge>
            </SectionRow>
          ))
        }
      </Loaded>
    </Section>
  );
}
