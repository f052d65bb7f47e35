import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { dotted } from "../../lib/format.ts";
import { useList } from "../../lib/queries.ts";
import { Badge } from "../../ui/badge.tsx";
import { LoadedList } from "../../ui/loaded.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";

export function UnparsedSection(): ReactNode {
  const { t } = useTranslation("network");
  return (
    <Section title={t("unparsed")} description={t("unparsedText")}>
      <LoadedList list={useList("/network/unparsed")} empty={t("allParsed")}>
        {(items) =>
          items.map(({ platform, command, devices, status, reason }) => (
            <SectionRow
              key={dotted(platform, command, reason)}
              label={command}
              detail={dotted(platform, devices.join(", "), status !== "no_parser" && reason)}
            >
              <Badge tone={status === "not_running" ? "plain" : "caution"}>{t(`status_${status}`)}</Badge>
            </SectionRow>
          ))
        }
      </LoadedList>
    </Section>
  );
}
