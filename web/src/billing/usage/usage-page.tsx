import { clsx } from "clsx";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Grant, Quota } from "../../../../src/shared/credits.ts";
import { dotted, formatCredits, formatNumber, formatTime } from "../../lib/format.ts";
import { useMe } from "../../lib/me.ts";
import { useGet, useList } from "../../lib/queries.ts";
import { Loaded, LoadedList } from "../../ui/loaded.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { SpendSection } from "./spend-section.tsx";
import { TopUpLink } from "./top-up-link.tsx";

const GRANTS_AT_A_TIME = 10;

function BalanceSection(): ReactNode {
  const { t } = useTranslation(["usage", "common"]);
  const { model } = useMe();
  const query = useGet("/credits");
  return (
    <Section title={t("balance")}>
      <Loaded query={query}>
        {({ balance, held }) => (
          <SectionRow
            label={
              <span className="font-semibold text-2xl tracking-tight">
                {t("common:credits", { amount: formatCredits(balance) })}
              </span>
            }
            detail={dotted(
              held > 0 && t("held", { amount: formatCredits(held) }),
              t(model?.byok ? "ownKeyIsFree" : balance > 0 ? "balanceText" : "emptyText"),
            )}
          >
            <TopUpLink />
          </SectionRow>
        )}
      </Loaded>
    </Section>
  );
}

function QuotaRow({ quota: { name, used, limit } }: { quota: Quota }): ReactNode {
  const { t } = useTranslation("usage");
  const share = used < limit ? used / limit : 1;
  return (
    <SectionRow label={t(`quota_${name}`)}>
      <span className="mr-2 text-muted tabular-nums">{`${formatNumber(used)} / ${formatNumber(limit)}`}</span>
      <div aria-hidden className="h-1.5 w-24 overflow-hidden rounded-full bg-wash">
        <div
          className={clsx("h-full", share < 1 ? "bg-action" : "bg-destroy")}
          style={{ width: `${share * 100}%` }}
        />
      </div>
    </SectionRow>
  );
}

function GrantRow({ grant: { amount, reason, timestamp } }: { grant: Grant }): ReactNode {
  const { t } = useTranslation("usage");
  return (
    <SectionRow label={reason ?? t("grant")} detail={formatTime(timestamp)}>
      <span className={clsx("font-medium tabular-nums", amount > 0 ? "text-good" : "text-danger")}>
        {amount > 0 && "+"}
        {formatCredits(amount)}
      </span>
    </SectionRow>
  );
}

export default function UsagePage(): ReactNode {
  const { t } = useTranslation("usage");
  const quotas = useList("/quotas");
  const grants = useList("/credits/grants", { query: { limit: GRANTS_AT_A_TIME } });
  return (
    <>
      <BalanceSection />
      <SpendSection />
      <Section title={t("quotas")} description={t("quotasText")}>
        <Loaded query={quotas}>
          {(items) => items.map((quota) => <QuotaRow key={quota.name} quota={quota} />)}
        </Loaded>
      </Section>
      <Section title={t("grants")}>
        <LoadedList list={grants} empty={t("noGrants")}>
          {(items) => items.map((grant) => <GrantRow key={grant.id} grant={grant} />)}
        </LoadedList>
      </Section>
    </>
  );
}
