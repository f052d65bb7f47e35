import { lazy, type ReactNode, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Upload } from "../lib/upload.ts";

const ImportDialog = lazy(() => import("./import-dialog.tsx"));

const TABLE_FILE = /\.(csv|tsv|xlsx|json|jsonl|ndjson)$/i;

/** Offers to import a file that is attached in the chat. */
export function ImportAttachment({ upload }: { upload: Upload }): ReactNode {
  const { t } = useTranslation("data");
  const [isImporting, setImporting] = useState(false);
  if (!upload.fileId || !TABLE_FILE.test(upload.name)) return null;
  return (
    <>
      <button
        type="button"
        onClick={() => setImporting(true)}
        className="shrink-0 rounded py-1 text-[13px] text-accent hover:underline"
      >
        {t("importAsTable")}
      </button>
      <Suspense>
        {isImporting && <ImportDialog upload={upload} onClose={() => setImporting(false)} />}
      </Suspense>
    </>
  );
}
