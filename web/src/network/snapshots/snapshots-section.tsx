import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../lib/api.ts";
import { dotted, formatTime } from "../../lib/format.ts";
import { useCanWrite } from "../../lib/me.ts";
import { useList } from "../../lib/queries.ts";
import { Button } from "../../ui/button.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { LoadedList } from "../../ui/loaded.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { CHANGES_ID } from "./changes-section.tsx";
import { refreshNetwork } from "./imports.ts";

export function SnapshotsSection({ onPick }: { onPick(snapshotId: string | undefined): void }): ReactNode {
  const { t } = useTranslation(["network", "common"]);
  const canWrite = useCanWrite();
  async function remove(id: string): Promise<void> {
    await api.request("DELETE", "/network/snapshots/{snapshot_id}", { params: { snapshot_id: id } });
    onPick(undefined);
    await refreshNetwork();
  }
  function pick(id: string): void {
    onPick(id);
    document.getElementById(CHANGES_ID)?.scrollIntoView();
  }
  return (
    <Section title={t("snapshots")}>
      <LoadedList list={useList("/network/snapshots")} empty={t("noSnapshots")}>
        {(snapshots) =>
          snapshots.map(({ id, label, source, collected_at, devices, outputs }) => (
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
              {canWrite && source !== "sample" && (
                <DialogButton
                  icon={Trash2}
                  title={t("delete", { label })}
                  description={t("deleteText")}
                  submitLabel={t("common:delete")}
                  isDestructive
                  onSubmit={() => remove(id)}
                />
              )}
            </SectionRow>
          ))
        }
      </LoadedList>
    </Section>
  );
}
