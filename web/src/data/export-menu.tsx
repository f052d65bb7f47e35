import { useMutation } from "@tanstack/react-query";
import { Download, LoaderCircle } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { QueryResult } from "../../../src/modules/data/contract/data.ts";
import type { ExportFormat } from "../../../src/modules/data/contract/exports.ts";
import type { Cell } from "../../../src/shared/tables.ts";
import { fileUrl } from "../chat/files/file-link.tsx";
import { api } from "../lib/api.ts";
import { useCanWrite } from "../lib/me.ts";
import { refresh } from "../lib/queries.ts";
import { showError, showToast } from "../lib/toasts.ts";
import { Button } from "../ui/button.tsx";
import { download } from "../ui/download.tsx";
import { runSql, selectValues } from "./sql.ts";

const FORMATS: [ExportFormat, string][] = [
  ["csv", "CSV"],
  ["xlsx", "XLSX"],
  ["json", "JSON"],
  ["markdown", "Markdown"],
];

export interface Table extends Pick<QueryResult, "columns"> {
  rows: Cell[][];
  resultId?: string;
  name?: string;
}

/** A table with no handle of its own, such as one that a model wrote, gets one by being selected. */
export async function handleFor({ columns, rows, resultId }: Table): Promise<string> {
  if (resultId) {
    const page = await api.request("GET", "/results/{result_id}", {
      params: { result_id: resultId },
      query: { limit: 1 },
    });
    if (`${page.columns}` === `${columns}`) return resultId;
  }
  return (await runSql(selectValues(columns, rows))).result_id;
}

export function ExportMenu(table: Table): ReactNode {
  const { t } = useTranslation("data");
  const save = useMutation({
    mutationFn: async (format: ExportFormat) =>
      api.request("POST", "/results/{result_id}/export", {
        params: { result_id: await handleFor(table) },
        body: { format, name: table.name },
      }),
    onSuccess({ id, warning }) {
      download(fileUrl(id));
      if (warning) showToast(warning);
      void refresh("/files");
    },
    onError: showError,
  });
  if (!useCanWrite()) return null;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {/* Not disabled while it works, which would lose the focus that the menu gives back. */}
        <Button variant="ghost" aria-busy={save.isPending} className="h-8! px-2! text-xs">
          {save.isPending ? <LoaderCircle className="motion-safe:animate-spin" /> : <Download />}
          {t("export")}
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="end" collisionPadding={8} className="popup min-w-36">
          {FORMATS.map(([format, label]) => (
            <DropdownMenu.Item key={format} className="popup-item" onSelect={() => save.mutate(format)}>
              {label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
