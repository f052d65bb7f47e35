import { Check, Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ImportedDocument } from "../../../src/modules/knowledge/contract/knowledge.ts";
import { COMMON_ENCODINGS } from "../../../src/shared/decode-text.ts";
import { hasStatus, recheckSignIn } from "../lib/api.ts";
import { explainError } from "../lib/errors.ts";
import { randomId } from "../lib/ids.ts";
import { refreshUnder } from "../lib/queries.ts";
import { showToast } from "../lib/toasts.ts";
import { postFile } from "../lib/upload.ts";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/errors.tsx";
import { Modal } from "../ui/modal.tsx";
import { SectionRow } from "../ui/page.tsx";
import { PickFiles } from "../ui/pick-files.tsx";
import { Progress } from "../ui/progress.tsx";

type Options = Record<string, string>;

interface Job {
  key: string;
  file: File;
  options: Options;
  progress: number;
  entry?: ImportedDocument;
  error?: unknown;
}

function JobRow({ job, onRetry }: { job: Job; onRetry(options: Options): void }): ReactNode {
  const { t } = useTranslation(["memory", "attachments"]);
  const { file, progress, entry, error } = job;
  if (!error) {
    return (
      <SectionRow
        label={file.name}
        detail={entry?.note ? <span className="text-caution">{entry.note}</span> : entry?.title}
      >
        {entry ? (
          <Check role="img" aria-hidden={false} aria-label={t("imported")} className="text-good" />
        ) : (
          <Progress
            label={t("attachments:uploading", { name: file.name })}
            share={progress}
            className="w-24"
          />
        )}
      </SectionRow>
    );
  }
  const message = error instanceof Error ? error.message : "";
  const detail = (
    <div role="alert" className="text-danger">
      <ErrorText {...explainError(error)} />
    </div>
  );
  return (
    <SectionRow label={file.name} detail={detail}>
      {hasStatus(error, 409) && <Button onClick={() => onRetry({ replace: "true" })}>{t("replace")}</Button>}
      {message.includes("encoding") &&
        COMMON_ENCODINGS.map((encoding) => (
          <Button key={encoding} onClick={() => onRetry({ encoding })}>
            {encoding}
          </Button>
        ))}
    </SectionRow>
  );
}

export function ImportDocuments(): ReactNode {
  const { t } = useTranslation(["memory", "common"]);
  const [jobs, setJobs] = useState<Job[]>([]);
  // One at a time, since the server reads each whole into memory.
  const queue = useRef(Promise.resolve());

  function start({ key, file, options }: Job): void {
    const update = (fields: Partial<Job>): void =>
      setJobs((all) => all.map((job) => (job.key === key ? { ...job, ...fields } : job)));
    update({ options, progress: 0, error: undefined });
    const query = { ...options, filename: file.name };
    queue.current = queue.current
      .then(() =>
        postFile(
          "/knowledge/documents",
          { onProgress: (progress) => update({ progress }) },
          { query, body: file },
        ),
      )
      .then((entry) => {
        update({ entry });
        void refreshUnder("/knowledge");
      })
      .catch((error: unknown) => {
        recheckSignIn(error);
        update({ error });
      });
  }

  function add(files: File[]): void {
    const added = files.map((file) => ({ key: randomId(), file, options: {}, progress: 0 }));
    setJobs((all) => [...all, ...added]);
    for (const job of added) start(job);
  }

  function close(): void {
    if (jobs.some(({ entry, error }) => !entry && !error)) showToast(t("importGoesOn"));
    setJobs([]);
  }

  return (
    <>
      <PickFiles dropLabel={t("dropToImport")} onFiles={add}>
        {(open) => (
          <Button aria-label={t("importDocuments")} onClick={open}>
            <Upload />
            <span className="max-md:hidden">{t("importDocuments")}</span>
          </Button>
        )}
      </PickFiles>
      {jobs.length > 0 && (
        <Modal
          title={t("importDocuments")}
          description={t("importText")}
          isSticky
          onClose={close}
          footer={<Button onClick={close}>{t("common:done")}</Button>}
        >
          <div className="-m-4 divide-y">
            {jobs.map((job) => (
              <JobRow
                key={job.key}
                job={job}
                onRetry={(more) => start({ ...job, options: { ...job.options, ...more } })}
              />
            ))}
          </div>
        </Modal>
      )}
    </>
  );
}
