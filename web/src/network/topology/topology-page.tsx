import { Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Basis, CutOff } from "../../../../src/modules/network/contract/topology.ts";
import { hasStatus } from "../../lib/api.ts";
import { useGet } from "../../lib/queries.ts";
import { Loaded } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { Explorer } from "./explorer.tsx";
import { LinkRows } from "./link-rows.tsx";
import { linkName, listOf, lossOf } from "./words.ts";

const POINTS_LISTED = 20;

function WeakPointSection({ links_unconfirmed }: Basis): ReactNode {
  const { t } = useTranslation("topology");
  const row = (name: string, { cut_off, cut_off_count: count, cut_off_from }: CutOff): ReactNode => (
    <SectionRow
      key={name}
      label={name}
      detail={
        count &&
        cut_off_from &&
        t("lossAndNames", { loss: lossOf(t, count, cut_off_from), names: listOf(cut_off, count) })
      }
    />
  );
  return (
    <Section
      title={t("weakPoints")}
      description={t(links_unconfirmed > 0 ? "weakPointsUnsureText" : "weakPointsText")}
    >
      <Loaded query={useGet("/topology/weak-points")}>
        {({ devices, links }) => (
          <>
            {devices.slice(0, POINTS_LISTED).map((point) => row(point.device, point))}
            {devices.length > POINTS_LISTED && (
              <SectionRow label={t("moreDevices", { count: devices.length - POINTS_LISTED })} />
            )}
            {links.slice(0, POINTS_LISTED).map((point) => row(linkName(point), point))}
            {links.length > POINTS_LISTED && (
              <SectionRow label={t("moreLinks", { count: links.length - POINTS_LISTED })} />
            )}
            {devices.length + links.length === 0 && <SectionRow label={t("noWeakPoints")} />}
          </>
        )}
      </Loaded>
    </Section>
  );
}

export default function TopologyPage(): ReactNode {
  const { t } = useTranslation("topology");
  const network = useGet("/topology");
  if (hasStatus(network.error, 404) || network.data?.links.length === 0)
    return <EmptyState icon={Unplug} title={t("none")} text={t("noneText")} />;
  return (
    <Loaded query={network}>
      {(data) => (
        <>
          {data.sample && <Notice>{t("sample")}</Notice>}
          {data.links_to_unknown > 0 && <Notice>{t("cutNames", { count: data.links_to_unknown })}</Notice>}
          <Explorer {...data} />
          {data.links_down + data.links_unconfirmed > 0 && (
            <Section title={t("notUp")}>
              <LinkRows
                links={data.links
                  .filter(({ state }) => state !== "up")
                  .sort((a, b) => a.state.localeCompare(b.state))}
              />
            </Section>
          )}
          <WeakPointSection {...data} />
        </>
      )}
    </Loaded>
  );
}
