import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Link } from "../../../../src/modules/network/contract/topology.ts";
import { Badge } from "../../ui/badge.tsx";
import { SectionRow } from "../../ui/page.tsx";
import { evidenceOf, linkName } from "./words.ts";

const LINKS_LISTED = 50;

const TONES = { up: "good", down: "danger", unconfirmed: "caution" } as const;

export function StateBadge({ state }: Pick<Link, "state">): ReactNode {
  const { t } = useTranslation("topology");
  return <Badge tone={TONES[state]}>{t(`state_${state}`)}</Badge>;
}

export function LinkRows({ links }: { links: Link[] }): ReactNode {
  const { t } = useTranslation("topology");
  return (
    <>
      {links.slice(0, LINKS_LISTED).map((link) => (
        <SectionRow key={linkName(link)} label={linkName(link)} detail={evidenceOf(t, link)}>
          <StateBadge state={link.state} />
        </SectionRow>
      ))}
      {links.length > LINKS_LISTED && (
        <SectionRow label={t("moreLinks", { count: links.length - LINKS_LISTED })} />
      )}
    </>
  );
}
