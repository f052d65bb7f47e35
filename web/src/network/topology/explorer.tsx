// The map, and the questions whose answers are marked on it.
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import {
  type Impact,
  isUnknownDevice,
  type Paths,
  reversed,
  type WholeNetwork,
} from "../../../../src/modules/network/contract/topology.ts";
import { NetworkMap } from "../../boards/public.ts";
import { api } from "../../lib/api.ts";
import { dotted } from "../../lib/format.ts";
import { useWidth } from "../../lib/use-width.ts";
import { SelectField } from "../../ui/fields.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { LinkRows, StateBadge } from "./link-rows.tsx";
import { evidenceOf, linkName, listOf, lossOf, restOf } from "./words.ts";

/** The map's share of the window's height, without the legend. */
const MAP_SHARE = 0.72;

const NOTHING_CHOSEN = { around: "", failed: "", seenFrom: "", from: "", to: "" };

function ImpactRows({
  cut_off,
  cut_off_from,
  already_cut_off,
  already_cut_off_from,
  unconfirmed,
}: Impact): ReactNode {
  const { t } = useTranslation("topology");
  return (
    <>
      <SectionRow label={lossOf(t, cut_off.length, cut_off_from)} detail={listOf(cut_off)} />
      {already_cut_off_from && (
        <SectionRow
          label={t("alreadyCutOff", { rest: restOf(t, already_cut_off_from) })}
          detail={listOf(already_cut_off)}
        />
      )}
      {unconfirmed.length > 0 && <SectionRow label={t("onlyUnconfirmed")} detail={listOf(unconfirmed)} />}
    </>
  );
}

function PathRows({ paths, blocked_by, may_join_through }: Paths): ReactNode {
  const { t } = useTranslation("topology");
  if (paths.length === 0)
    return (
      <>
        {may_join_through.length > 0 ? (
          <SectionRow label={t("noKnownPath")} detail={t("mayJoin", { names: listOf(may_join_through) })} />
        ) : (
          <SectionRow label={t("notConnected")} detail={blocked_by.length > 0 && t("blockedBy")} />
        )}
        <LinkRows links={blocked_by} />
      </>
    );
  return paths.map(({ devices, links, state }) => (
    <SectionRow
      key={links.map(linkName).join()}
      label={devices.join(" → ")}
      detail={links.map((link) => (
        <div key={linkName(link)} className={link.state === "up" ? undefined : "text-caution"}>
          {dotted(linkName(link), link.state !== "up" && evidenceOf(t, link))}
        </div>
      ))}
    >
      <StateBadge state={state} />
    </SectionRow>
  ));
}

export function Explorer({ devices, links, not_in_inventory }: WholeNetwork): ReactNode {
  const { t } = useTranslation("topology");
  const [frame, width] = useWidth();
  const [chosen, setChosen] = useState(NOTHING_CHOSEN);
  const { around, failed, seenFrom, from, to } = chosen;
  const failure = { devices: [failed], from: seenFrom && seenFrom !== failed ? seenFrom : undefined };
  const impact = useQuery({
    queryKey: ["/topology/impact", failure],
    queryFn: () => api.request("POST", "/topology/impact", { body: failure }),
    enabled: failed !== "",
  });
  const hasEnds = from !== "" && to !== "" && from !== to;
  const paths = useQuery({
    queryKey: ["/topology/paths", { from, to }],
    queryFn: () => api.request("GET", "/topology/paths", { query: { from, to } }),
    enabled: hasEnds,
  });
  const shortest = paths.data?.paths[0];
  const cables = useMemo(() => {
    const onPath = new Set(shortest?.links.flatMap((link) => [link, reversed(link)]).map(linkName));
    return links
      .filter(({ device, peer }) => !around || device === around || peer === around)
      .map((link) => ({
        ...link,
        note: dotted(linkName(link), t(`state_${link.state}`), evidenceOf(t, link)),
        isMarked: onPath.has(linkName(link)),
      }));
  }, [links, around, shortest, t]);

  const picker = (name: keyof typeof chosen, unchosen = ""): ReactNode => (
    <SelectField
      label={t(name)}
      options={[{ value: "", label: unchosen }, ...devices.map((value) => ({ value, label: value }))]}
      onChange={({ target }) => setChosen({ ...chosen, [name]: target.value })}
    />
  );
  return (
    <>
      <Section
        title={t("map")}
        description={t("mapText")}
        action={<div className="w-52">{picker("around", t("wholeNetwork"))}</div>}
      >
        <div ref={frame}>
          {width > 0 && (
            <NetworkMap
              key={around}
              title={t("map")}
              cables={cables}
              size={{ width, height: MAP_SHARE * innerHeight }}
              className="max-h-[80vh]"
              marks={[
                { look: "failed", label: t("markFailed"), devices: failed ? [failed] : [] },
                { look: "marked", label: t("markCutOff"), devices: impact.data?.cut_off ?? [] },
                {
                  look: "unlisted",
                  label: t("markUnlisted"),
                  devices: not_in_inventory.filter((name) => !isUnknownDevice(name)),
                },
              ]}
              pathLabel={t("markPath")}
            />
          )}
        </div>
        <div className="grid grid-cols-2 gap-3 p-4">
          {picker("failed")}
          {picker("seenFrom", t("largestPart"))}
        </div>
        {failed && <Loaded query={impact}>{(data) => <ImpactRows {...data} />}</Loaded>}
      </Section>
      <Section title={t("paths")}>
        <div className="grid grid-cols-2 gap-3 p-4">
          {picker("from")}
          {picker("to")}
        </div>
        {hasEnds && <Loaded query={paths}>{(data) => <PathRows {...data} />}</Loaded>}
      </Section>
    </>
  );
}
