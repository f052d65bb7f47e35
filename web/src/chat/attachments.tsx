import { clsx } from "clsx";
import { FileText, TriangleAlert, X } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "../lib/api.ts";
import { IconButton } from "../ui/button.tsx";
import { Progress } from "../ui/progress.tsx";
import { CHIP } from "./files/file-link.tsx";
import { discardUpload, type Upload, useUploads } from "./files/uploads.ts";

const ImportDialog = lazy(() => import("../data/import-dialog.tsx"));

const TABLE_FILE = /\.(csv|tsv|xlsx|json|jsonl|ndjson)$/i;

function Attachment({ upload, onRemove }: { upload: Upload; onRemove(): void }): ReactNode {
  const { t } = useTranslation("files");
  const { name, fileId, progress, error } = upload;
  const [isImporting, setImporting] = useState(false);
  return (
    <li className={clsx("min-w-0 max-w-full", Boolean(error) && "flex flex-wrap items-center gap-x-2")}>
      <div className={clsx(CHIP, "pr-0.5")}>
        {error ? <TriangleAlert className="text-danger" /> : <FileText className="text-accent" />}
        <span className="truncate font-medium">{name}</span>
        {!fileId && !error && <Progress label={t("uploading", { name })} share={progress} className="w-14" />}
        {fileId && TABLE_FILE.test(name) && (
          <button
            type="button"
            onClick={() => setImporting(true)}
            className="shrink-0 rounded py-1 text-[13px] text-accent hover:underline"
          >
            {t("importAsTable")}
          </button>
        )}
        <IconButton icon={X} label={t("remove", { name })} className="-ml-1" onClick={onRemove} />
      </div>
      {error ? (
        <p role="alert" className="text-danger text-xs">
          {describeError(error)}
        </p>
      ) : null}
      <Suspense>
        {isImporting && <ImportDialog upload={upload} onClose={() => setImporting(false)} />}
      </Suspense>
    </li>
  );
}

/** The files that will go with the next message. */
export function Attachments({ place }: { place: string }): ReactNode {
  const { t } = useTranslation("files");
  const uploads = useUploads(place);
  return (
    uploads.length > 0 && (
      <ul aria-label={t("attachments")} className="flex max-h-36 flex-wrap gap-1.5 overflow-y-auto px-3 pt-3">
        {uploads.map((upload) => (
          <Attachment key={upload.key} upload={upload} onRemove={() => discardUpload(place, upload)} />
        ))}
      </ul>
    )
  );
}
