import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ImportedSnapshot, SyncedInventory } from "../../../src/api/network.ts";
import type { Service } from "../../../src/api/services.ts";
import { isAdmin, useMe } from "../account/me.ts";
import { PickFiles } from "../files/pick-files.tsx";
import { api, describeError, noticeSignOut } from "../lib/api.ts";
import { useList } from "../lib/queries.ts";
import { Section, SectionRow } from "../shell/page.tsx";
import { changeSample } from "../team/sample-lab.tsx";
import { ActionButton } from "../ui/action-button.tsx";
import { Button } from "../ui/button.tsx";
import { Field, LinesField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Notice } from "../ui/states.tsx";
import { importFiles, importText, refreshNetwork } from "./imports.ts";

type Result = ImportedSnapshot | SyncedInventory;

const PLATFORMS = ["cisco_ios", "cisco_nxos", "arista_eos", "juniper_junos"];

function Outcome({ result, onSampleRemoved }: { result: Result; onSampleRemoved(): void }): ReactNode {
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
  const [platform, setPlatform] = useState("");
  const [result, setResult] = useState<Result>();
  const folder = useRef<HTMLInputElement>(null);
  const netBoxes = useList<Service>("/services").data?.filter(({ preset }) => preset === "netbox") ?? [];

  async function show(next: Result): Promise<void> {
    setResult(next);
    onChange("snapshot" in next ? next.snapshot.id : undefined);
    await refreshNetwork();
  }
  const job = useMutation({
    mutationFn: (work: () => Promise<Result>) => work().then(show),
    onMutate: () => setResult(undefined),
    onError: noticeSignOut,
  });
  const upload = (files: File[]): unknown =>
    files.length > 0 && job.mutate(() => importFiles(files, { platform }));
  const sync = (service: string): void =>
    job.mutate(() => api.json("POST", "/network/sync", { body: { service } }));

  return (
    <Section title={t("import")} description={t("importText")}>
      <SectionRow label={t("output")} detail={t("outputText")}>
        <PickFiles dropLabel={t("dropToImport")} onFiles={upload}>
          {(open) => (
            <Button busy={job.isPending} onClick={open}>
              {t("chooseFiles")}
            </Button>
          )}
        </PickFiles>
        <Button disabled={job.isPending} onClick={() => folder.current?.click()}>
          {t("chooseFolder")}
        </Button>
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
        <DialogButton
          label={t("paste")}
          title={t("pasteTitle")}
          description={t("pasteText")}
          submitLabel={t("import")}
          onSubmit={async ({ text = "", device, command }) => {
            job.reset();
            await show(await importText(text, { device, command, platform }));
          }}
        >
          <LinesField
            name="text"
            label={t("output")}
            rows={10}
            required
            spellCheck={false}
            className="field font-mono"
          />
          <Field name="device" label={t("device")} hint={t("withoutPrompt")} maxLength={200} />
          <Field name="command" label={t("command")} hint={t("withoutPrompt")} maxLength={200} />
          <PlatformField value={platform} onChange={setPlatform} />
        </DialogButton>
      </SectionRow>
      <div className="p-4">
        <PlatformField value={platform} onChange={setPlatform} />
        <datalist id="platforms">
          {PLATFORMS.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </div>
      <SectionRow label="NetBox" detail={t(netBoxes.length > 0 ? "netBoxText" : "noNetBox")}>
        {netBoxes.map(({ name }) => (
          <Button key={name} disabled={job.isPending} onClick={() => sync(name)}>
            {t("sync", { name })}
          </Button>
        ))}
      </SectionRow>
      {job.isError && (
        <div className="p-4">
          <Notice isError>{describeError(job.error)}</Notice>
        </div>
      )}
      {result && (
        <Outcome result={result} onSampleRemoved={() => setResult({ ...result, sample_loaded: false })} />
      )}
    </Section>
  );
}

function PlatformField({ value, onChange }: { value: string; onChange(value: string): void }): ReactNode {
  const { t } = useTranslation("network");
  return (
    <Field
      label={t("platform")}
      hint={t("platformHint")}
      list="platforms"
      maxLength={200}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
