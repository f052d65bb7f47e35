import { clsx } from "clsx";
import { FileText, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "../lib/errors.ts";
import type { Upload } from "../lib/upload.ts";
import { IconButton } from "../ui/button.tsx";
import { Progress } from "../ui/progress.tsx";
import { Slot } from "../ui/slot.tsx";
import { CHIP } from "./files/file-link.tsx";
import { discardUpload, useUploads } from "./files/uploads.ts";

function Attachment({ upload, onRemove }: { upload: Upload; onRemove(): void }): ReactNode {
  const { t } = useTranslation("attachments");
  const { name, fileId, progress, error } = upload;
  return (
    <li className={clsx("min-w-0 max-w-full", Boolean(error) && "flex flex-wrap items-center gap-x-2")}>
      <div className={clsx(CHIP, "pr-0.5")}>
        {error ? <TriangleAlert className="text-danger" /> : <FileText className="text-accent" />}
        <span className="truncate font-medium">{name}</span>
        {!fileId && !error && <Progress label={t("uploading", { name })} share={progress} className="w-14" />}
        <Slot name="attachmentActions" props={{ upload }} />
        <IconButton icon={X} label={t("remove", { name })} className="-ml-1" onClick={onRemove} />
      </div>
      {error ? (
        <p role="alert" className="text-danger text-xs">
          {describeError(error)}
        </p>
      ) : null}
    </li>
  );
}

/** The files that will go with the next message. */
export function Attachments({ place }: { place: string }): ReactNode {
  const { t } = useTranslation("attachments");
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
