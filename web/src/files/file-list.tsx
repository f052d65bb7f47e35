import { Download, Trash } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { formatBytes } from "../../../src/shared/limits.ts";
import { fileUrl } from "../chat/files/file-link.tsx";
import { dotted, formatTime } from "../lib/format.ts";
import { useCanWrite } from "../lib/me.ts";
import { change, useList } from "../lib/queries.ts";
import { IconButton } from "../ui/button.tsx";
import { download } from "../ui/download.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Section, SectionRow } from "../ui/page.tsx";

export function FileList(): ReactNode {
  const { t } = useTranslation(["files", "common"]);
  const canWrite = useCanWrite();
  return (
    <Section title={t("title")} description={t("text")}>
      <LoadedList list={useList("/files")} empty={t("none")}>
        {(files) =>
          files.map(({ id, name, kind, size, created_at }) => (
            <SectionRow
              key={id}
              label={name}
              detail={dotted(t(`kind_${kind}`), formatBytes(size), formatTime(created_at))}
            >
              <IconButton
                icon={Download}
                label={t("download", { name })}
                onClick={() => download(fileUrl(id))}
              />
              {canWrite && (
                <DialogButton
                  icon={Trash}
                  title={t("delete", { name })}
                  description={t("deleteText")}
                  submitLabel={t("common:delete")}
                  isDestructive
                  onSubmit={() => change("DELETE", "/files/{file_id}", { params: { file_id: id } })}
                />
              )}
            </SectionRow>
          ))
        }
      </LoadedList>
    </Section>
  );
}
