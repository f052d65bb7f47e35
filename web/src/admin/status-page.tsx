import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Finding } from "../../../src/modules/admin/contract/doctor.ts";
import { api } from "../lib/api.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/errors.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Section, SectionRow } from "../ui/page.tsx";

const TONES = { ok: "good", warning: "caution", failing: "danger" } as const;

/** Findings put commands between backticks. The rest may quote a service, so it is not read as markdown. */
const withCode = (text: string): ReactNode =>
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move
  text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part));

function FindingRow({ part, state, message, fix, service, balance }: Finding): ReactNode {
  const { t } = useTranslation("status");
  const isOk = state === "ok";
  function summarize(): string {
    if (service) return t(`service_${state}`, { service });
    if (balance !== undefined) return t("balance", { balance });
    return state === "ok" ? t(`ok_${part}`) : t(`fault_${state}`);
  }
  const text = summarize();
  const detail = text !== message && withCode(fix ? `${message}\n${fix}` : message);
  return (
    <SectionRow
      label={t(`part_${part}`)}
      detail={<ErrorText text={text} detail={detail} isDetailNeeded={!isOk} />}
    >
      <Badge tone={TONES[state]}>
        {t(service && state === "warning" ? "state_unverified" : `state_${state}`)}
      </Badge>
    </SectionRow>
  );
}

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
          checks.map((finding) => <FindingRow key={finding.part + finding.message} {...finding} />)
        }
      </Loaded>
    </Section>
  );
}
