import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ImportedSnapshot, SyncedInventory } from "../../../../src/modules/network/contract/network.ts";
import { changeSample } from "../../admin/public.ts";
import { api, recheckSignIn } from "../../lib/api.ts";
import { isAdmin, useMe } from "../../lib/me.ts";
import { useList } from "../../lib/queries.ts";
import { showError } from "../../lib/toasts.ts";
import { ActionButton } from "../../ui/action-button.tsx";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/errors.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { PickFiles } from "../../ui/pick-files.tsx";
import { ImportFilesDialog, PasteButton } from "./import-dialogs.tsx";
import { type Picked, pickFiles, refreshNetwork } from "./imports.ts";

type Result = ImportedSnapshot | SyncedInventory;

function AfterLastTurn({ result, onSampleRemoved }: { result: Result; onSampleRemoved(): void }): ReactNode {
  const { t } = useTranslation("network");
  const mayRemove = isAdmin(useMe());
  const remove = (): Promise<void> => changeSample("DELETE").then(onSampleRemoved);
  return (
    <div className="grid gap-2 p-4">
      <Notice>
        {"snapshot" in result
          ? t("imported", { ...result.snapshot, parsed: result.parsed, secrets: result.secrets_removed })
          : t("synced", { service: result.service, devices: result.devices, added: result.added })}
      </Notice>
      {"removed" in result && result.removed.length > 0 && (
        <Notice>{t("removed", { count: result.removed.length, names: result.removed.join(", ") })}</Notice>
      )}
      {"cleared" in result && result.cleared.length > 0 && (
        <Notice>
          {t("cleared", {
            values: result.cleared
              .map(({ hostname, fields }) => `${hostname} (${fields.join(", ")})`)
              .join(", "),
          })}
        </Notice>
      )}
      {result.sample_loaded && (
        <Notice action={mayRemove && <ActionButton action={remove}>{t("removeSample")}</ActionButton>}>
          {t(mayRemove ? "sampleRemains" : "sampleRemainsAskAdmin")}
        </Notice>
      )}
      {[...Map.groupBy(result.skipped, ({ reason }) => reason)].map(([reason, skipped]) => (
        <Notice key={reason} isError>
          {t("skipped", { names: skipped.map(({ name }) => name).join(", "), reason })}
        </Notice>
      ))}
    </div>
  );
}

/** `onChange` is told the snapshot that was made, if one was. */
export function ImportSection({ onChange }: { onChange(snapshotId: string | undefined): void }): ReactNode {
  const { t } = useTranslation("network");
  const [picked, setPicked] = useState<Picked>();
  const chooser = useRef<HTMLButtonElement>(null);
  const [result, setResult] = useState<Result>();
  const folder = useRef<HTMLInputElement>(null);
  const netBoxes = useList("/services").data?.filter(({ preset }) => preset === "netbox") ?? [];

  async function show(next: Result): Promise<void> {
    setResult(next);
    onChange("snapshot" in next ? next.snapshot.id : undefined);
    await refreshNetwork();
  }
  const job = useMutation({
    mutationFn: (service: string) => api.request("POST", "/network/sync", { body: { service } }).then(show),
    onMutate: () => setResult(undefined),
    onError: recheckSignIn,
  });
  function upload(files: File[]): void {
    job.reset();
    pickFiles(files).then(setPicked, showError);
  }

  return (
    <Section title={t("import")} description={t("importText")}>
      <SectionRow label={t("output")} detail={t("outputText")}>
        <PickFiles dropLabel={t("dropToImport")} onFiles={upload}>
          {(open) => (
            <Button ref={chooser} onClick={open}>
              {t("chooseFiles")}
            </Button>
          )}
        </PickFiles>
        <Button onClick={() => folder.current?.click()}>{t("chooseFolder")}</Button>
        <input
          ref={folder}
          type="file"
          hidden
          {...{ webkitdirectory: "" }}
          onChange={({ target }) => {
            upload([...(target.files ?? [])]);
            target.value = "";
          }}
        />
        <PasteButton onImported={show} />
      </SectionRow>
      {picked && (
        <ImportFilesDialog
          {...picked}
          opener={chooser}
          onImported={show}
          onClose={() => setPicked(undefined)}
        />
      )}
      <SectionRow label="NetBox" detail={t(netBoxes.length > 0 ? "netBoxText" : "noNetBox")}>
        {netBoxes.map(({ name }) => (
          <Button key={name} busy={job.isPending} onClick={() => job.mutate(name)}>
            {t("sync", { name })}
          </Button>
        ))}
      </SectionRow>
      {job.isError && (
        <div className="p-4">
          <ErrorNotice error={job.error} />
        </div>
      )}
      {result && (
        <AfterLastTurn
          result={result}
          onSampleRemoved={() => setResult({ ...result, sample_loaded: false })}
        />
      )}
    </Section>
  );
}
