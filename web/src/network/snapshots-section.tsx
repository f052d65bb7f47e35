import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Snapshot } from "../../../src/api/network.ts";
import { dotted, formatTime } from "../lib/format.ts";
import { useList } from "../lib/queries.ts";
import { Section, SectionRow } from "../shell/page.tsx";
import { Button } from "../ui/button.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { CHANGES_ID } from "./changes-section.tsx";

export function SnapshotsSection({ onPick }: { onPick(snapshotId: string): void }): ReactNode {
  const { t } = useTranslation("network");
  function pick(id: string): void {
    onPick(id);
    document.getElementById(CHANGES_ID)?.scrollIntoView();
  }
  return (
    <Section title={t("snapshots")}>
      <LoadedList list={useList<Snapshot>("/network/snapshots")} empty={t("noSnapshots")}>
        {(snapshots) =>
          snapshots.map(({ id, label, collected_at, devices, outputs }) => (
            <SectionRow
              key={id}
              label={label}
              detail={dotted(
                formatTime(collected_at),
                t("devices", { count: devices }),
                t("outputs", { count: outputs }),
              )}
            >
              <Button onClick={() => pick(id)}>{t("showChanges")}</Button>
            </SectionRow>
          ))
        }
      </LoadedList>
    </Section>
  );
}
