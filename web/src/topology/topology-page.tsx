import { useQuery } from "@tanstack/react-query";
import { Unplug } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Basis, CutOff, Impact, Link, Network, Paths, WeakPoints } from "../../../src/api/topology.ts";
import { BuiltinWidget } from "../boards/builtin/builtin-widget.tsx";
import { api, hasStatus } from "../lib/api.ts";
import { useGet } from "../lib/queries.ts";
import { Section, SectionRow } from "../shell/page.tsx";
import { SelectField } from "../ui/fields.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { EmptyState, Notice } from "../ui/states.tsx";

const PICTURE = { width: 720, height: 380 };

/** The side of the square that a device needs for its name to be read. */
const DEVICE_ROOM = 110;

/** More than this cannot be read in one picture. */
const LINKS_DRAWN = 500;
const POINTS_LISTED = 50;

const linkName = (link: Link): string =>
  [link.device, link.interface, "–", link.peer, link.peer_interface].filter(Boolean).join(" ");

function Picture({ links, highlight }: { links: Link[]; highlight: string[] }): ReactNode {
  const { t } = useTranslation("topology");
  const data = useMemo(
    () => ({
      columns: ["device", "peer"],
      rows: links.map(({ device, peer }) => [device, peer]),
      complete: true,
    }),
    [links],
  );
  const side = Math.round(DEVICE_ROOM * Math.sqrt(new Set(data.rows.flat()).size));
  const size = useMemo(
    () => ({ width: Math.max(PICTURE.width, side), height: Math.max(PICTURE.height, side) }),
    [side],
  );
  if (links.length > LINKS_DRAWN) return <p className="p-4 text-muted">{t("tooLarge")}</p>;
  const config = { source: "device", target: "peer", highlight };
  return (
    <ScrollArea className="max-h-[80vh]">
      <div style={{ minWidth: side, height: size.height }}>
        <BuiltinWidget type="network-graph" title={t("map")} size={size} data={data} config={config} />
      </div>
    </ScrollArea>
  );
}

function PathRows({ from, to }: { from: string; to: string }): ReactNode {
  const { t } = useTranslation("topology");
  return (
    <Loaded query={useGet<Paths>("/topology/paths", { from, to })}>
      {({ paths }) =>
        paths.length === 0 ? (
          <SectionRow label={t("notConnected")} />
        ) : (
          paths.map(({ devices, links }) => {
            const detail = links.map(linkName).join(", ");
            return <SectionRow key={detail} label={devices.join(" → ")} detail={detail} />;
          })
        )
      }
    </Loaded>
  );
}

function Explorer({ devices, links }: Network): ReactNode {
  const { t } = useTranslation("topology");
  const [{ failed, from, to }, setChosen] = useState({ failed: "", from: "", to: "" });
  const cutOff = useQuery({
    queryKey: ["/topology/impact", failed],
    queryFn: () => api.json<Impact>("POST", "/topology/impact", { body: { devices: [failed] } }),
    enabled: failed !== "",
  }).data?.cut_off;
  const picker = (name: "failed" | "from" | "to"): ReactNode => (
    <SelectField
      label={t(name)}
      options={["", ...devices].map((value) => ({ value, label: value }))}
      onChange={({ target }) => setChosen({ failed, from, to, [name]: target.value })}
    />
  );
  return (
    <>
      <Section title={t("map")} description={t("mapText")} action={picker("failed")}>
        <Picture links={links} highlight={[failed, ...(cutOff ?? [])]} />
        {cutOff && <SectionRow label={t("cutOff", { count: cutOff.length })} detail={cutOff.join(", ")} />}
      </Section>
      <Section title={t("paths")}>
        <div className="grid grid-cols-2 gap-3 p-4">
          {picker("from")}
          {picker("to")}
        </div>
        {from && to && from !== to && <PathRows from={from} to={to} />}
      </Section>
    </>
  );
}

function WeakPointSection(): ReactNode {
  const { t } = useTranslation("topology");
  const row = (name: string, { cut_off, cut_off_count }: CutOff): ReactNode => (
    <SectionRow key={name} label={name} detail={cut_off.join(", ")}>
      {cut_off_count !== null && <span className="text-muted">{t("cutOff", { count: cut_off_count })}</span>}
    </SectionRow>
  );
  return (
    <Section title={t("weakPoints")} description={t("weakPointsText")}>
      <Loaded query={useGet<WeakPoints>("/topology/weak-points")}>
        {({ devices, links }) => (
          <>
            {devices.slice(0, POINTS_LISTED).map((point) => row(point.device, point))}
            {links.slice(0, POINTS_LISTED).map((point) => row(linkName(point), point))}
            {devices.length + links.length === 0 && <SectionRow label={t("noWeakPoints")} />}
          </>
        )}
      </Loaded>
    </Section>
  );
}

export default function TopologyPage(): ReactNode {
  const { t } = useTranslation("topology");
  const network = useGet<Network & Basis>("/topology");
  if (hasStatus(network.error, 404) || network.data?.links.length === 0)
    return <EmptyState icon={Unplug} title={t("none")} text={t("noneText")} />;
  return (
    <Loaded query={network}>
      {(data) => (
        <>
          {data.sample && <Notice>{t("sample")}</Notice>}
          <Explorer {...data} />
          <WeakPointSection />
        </>
      )}
    </Loaded>
  );
}
