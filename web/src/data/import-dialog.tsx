import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ImportedTable } from "../../../src/modules/data/contract/imports.ts";
import { api, recheckSignIn } from "../lib/api.ts";
import { refresh } from "../lib/queries.ts";
import { showToast } from "../lib/toasts.ts";
import type { Upload } from "../lib/upload.ts";
import { Button } from "../ui/button.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { Segments, SelectField } from "../ui/fields.tsx";
import { Modal } from "../ui/modal.tsx";
import { Notice } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";
import { type ChosenOptions, OptionField, ReadOptionFields, Suggestions } from "./read-options.tsx";
import { UsedBy } from "./used-by.tsx";

/** The file is already on the server, and is named by `file_id`. */
const NO_BODY = new Blob();

const MODES = ["replace", "append"] as const;

interface ImportDialogProps {
  upload: Upload;
  onImported?(table: string): void;
  onClose(): void;
}

function Preview({ table: { columns, rows = [], imported_rows } }: { table: ImportedTable }): ReactNode {
  const { t } = useTranslation("data");
  return (
    <div className="overflow-hidden rounded-xl border bg-page">
      <DataTable
        columns={columns.map(({ name }) => name)}
        types={columns.map(({ type }) => type)}
        rows={rows}
        part={rows.length < imported_rows ? {} : undefined}
      />
      <p className="border-t bg-panel px-3 py-2 text-muted text-xs">
        {t("previewRows", { shown: rows.length, total: imported_rows })}
      </p>
    </div>
  );
}

export default function ImportDialog({ upload, onImported, onClose }: ImportDialogProps): ReactNode {
  const { t } = useTranslation(["data", "common", "attachments"]);
  const [options, setOptions] = useState<ChosenOptions>({});
  const [mode, setMode] = useState<(typeof MODES)[number]>("replace");
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value));
  const query = { ...given, file_id: upload.fileId, mode };
  const preview = useQuery({
    queryKey: ["import", query],
    queryFn: ({ signal }) =>
      api.request("POST", "/tables", { query: { ...query, preview: true }, body: NO_BODY, signal }),
    enabled: upload.fileId !== undefined,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const table = preview.isError ? undefined : preview.data;
  const save = useMutation({
    // A table that a teammate has made since the preview must not be replaced unseen.
    mutationFn: () =>
      api.request("POST", "/tables", {
        query: { ...query, mode: table?.exists ? mode : "create" },
        body: NO_BODY,
      }),
    async onSuccess({ name, imported_rows }) {
      await refresh("/tables");
      showToast(t("imported", { count: imported_rows, name }));
      onImported?.(name);
      onClose();
    },
    onError(error) {
      recheckSignIn(error);
      void preview.refetch();
    },
  });

  function onChoose(chosen: ChosenOptions): void {
    setOptions({ ...options, ...chosen });
    save.reset();
  }

  const suggest = (message: string): ReactNode => <Suggestions {...{ message, options, onChoose }} />;
  const error = upload.error ?? preview.error ?? save.error;
  const isWorking = !upload.error && (!upload.fileId || preview.isFetching || save.isPending);
  const action = table?.exists ? mode : "create";

  return (
    <Modal
      title={t("importFile", { name: upload.name })}
      description={t("importText")}
      isSticky
      // The import would go on unseen, and its file must stay until it ends.
      onClose={() => save.isPending || onClose()}
      footer={
        <>
          {isWorking && (
            <Progress
              label={t("attachments:uploading", { name: upload.name })}
              share={upload.fileId ? 1 : upload.progress}
              className="mx-1 min-w-12 flex-1"
            />
          )}
          <Button disabled={save.isPending} onClick={onClose}>
            {t("common:cancel")}
          </Button>
          <Button
            variant={action === "replace" ? "danger" : "primary"}
            disabled={!table || isWorking}
            busy={save.isPending}
            onClick={() => save.mutate()}
          >
            {t(`submit_${action}`)}
          </Button>
        </>
      }
    >
      <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
        <OptionField
          label={t("tableName")}
          placeholder={t("namedByFile")}
          value={options.name || (table?.name ?? "")}
          onCommit={(name) => onChoose({ name })}
        />
        {table?.sheets && table.sheets.length > 1 && (
          <SelectField
            label={t("option_sheet")}
            value={options.sheet ?? table.sheet}
            options={table.sheets.map((value) => ({ value, label: value }))}
            onChange={(event) => onChoose({ sheet: event.target.value })}
          />
        )}
      </div>
      {(table?.exists || (!table && mode === "append")) && (
        <div className="flex flex-wrap items-center gap-3">
          <Segments
            label={t("mode")}
            value={mode}
            onChange={(chosen) => setMode(chosen)}
            options={MODES.map((value) => ({ value, label: t(`mode_${value}`) }))}
          />
          <p className="flex-1 basis-56 text-caution">{t(`exists_${mode}`)}</p>
        </div>
      )}
      <UsedBy usage={table?.used_by} />
      {error ? <ErrorNotice error={error} action={error instanceof Error && suggest(error.message)} /> : null}
      {table?.notes.map((note) => (
        <Notice key={note} action={suggest(note)}>
          {note}
        </Notice>
      ))}
      {table && <Preview table={table} />}
      <Disclosure summary={t("readOptions")} summaryClassName="text-muted hover:text-ink">
        <ReadOptionFields options={options} onChoose={onChoose} />
      </Disclosure>
    </Modal>
  );
}
