import { Download, FileText } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { formatBytes } from "../../../../src/shared/limits.ts";
import { apiUrl } from "../../lib/api.ts";
import { DownloadLink } from "../../ui/download.tsx";

export const fileUrl = (file_id: string): string =>
  apiUrl("GET", "/files/{file_id}", { params: { file_id } });

export const CHIP = "flex h-9 min-w-0 max-w-full items-center gap-2 rounded-xl border bg-raised pl-2.5";

export function FileLink({ id, name, size }: { id: string; name: string; size?: number }): ReactNode {
  const { t } = useTranslation("attachments");
  const bytes = size === undefined ? "" : formatBytes(size);
  return (
    <DownloadLink
      href={fileUrl(id)}
      aria-label={`${t("download", { name })} ${bytes}`.trim()}
      className={`${CHIP} pr-2.5 hover:bg-wash`}
    >
      <FileText className="text-accent" />
      <span className="truncate font-medium">{name}</span>{" "}
      {bytes && <span className="shrink-0 text-muted text-xs">{bytes}</span>}
      <Download className="text-muted" />
    </DownloadLink>
  );
}
