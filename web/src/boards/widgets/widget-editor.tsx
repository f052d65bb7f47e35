import { javascript } from "@codemirror/lang-javascript";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import {
  type CustomWidget,
  splitType,
  WIDGET_FILES,
  type WidgetFile,
} from "../../../../src/modules/boards/contract/custom-widgets.ts";
import { api } from "../../lib/api.ts";
import { readDraft, SOURCE, useDraft } from "../../lib/drafts.ts";
import { change, refresh, useGet } from "../../lib/queries.ts";
import { useDebounced } from "../../lib/use-debounced.ts";
import { ActionButton } from "../../ui/action-button.tsx";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/errors.tsx";
import { Segments } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import { SourceEditor } from "../../ui/source-editor.tsx";
import { ListingBadge } from "./listing-badge.tsx";
import { ExampleFrame } from "./widget-frame.tsx";

const TSX = javascript({ jsx: true, typescript: true });

/** Unsaved edits, with the save that they began from. */
type Edits = Pick<CustomWidget, "files" | "updated_at">;

function PublishButton({ widget }: { widget: CustomWidget }): ReactNode {
  const { t } = useTranslation("widgets");
  const { id, build, listing, published } = widget;
  const { version = 0 } = splitType(build?.type ?? "");
  if (listing === "taken_down" || (listing === "listed" && published.includes(version))) return null;
  return (
    <DialogButton
      variant="primary"
      label={t("publish")}
      title={t("publishTitle", { name: build?.name, version })}
      description={t("publishText")}
      submitLabel={t("publish")}
      onSubmit={async () => {
        await change("POST", "/widgets/{custom_widget_id}/publish", {
          params: { custom_widget_id: id },
          body: { version },
        });
        await refresh("/marketplace");
      }}
    />
  );
}

function Editor({ widget }: { widget: CustomWidget }): ReactNode {
  const { t } = useTranslation(["widgets", "common"]);
  const { id } = widget;
  const [file, setFile] = useState<WidgetFile>("widget.tsx");
  const draftId = `${SOURCE}widget/${id}`;
  const [edits, setEdits] = useDraft<Edits>(draftId);
  const { files, updated_at } = edits ?? widget;
  // An agent may have saved files without checking them.
  const unchecked = edits?.files ?? (widget.is_checked ? undefined : widget.files);
  const typed = useDebounced(unchecked);
  const preview = useQuery({
    queryKey: ["widget-preview", id, typed],
    queryFn: ({ signal }) =>
      api.request("POST", "/widgets/{custom_widget_id}/preview", {
        params: { custom_widget_id: id },
        body: { files: typed ?? widget.files },
        signal,
      }),
    enabled: typed !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { problems, build } = (unchecked && preview.data) ?? widget;
  const shown = build ?? widget.build;

  const discard = (): void => setEdits(undefined);
  async function save(): Promise<void> {
    const saved = await change("PUT", "/widgets/{custom_widget_id}/files", {
      params: { custom_widget_id: id },
      body: { files, updated_at },
    });
    // Whatever was typed in the meantime stays, as an edit of this save.
    const now = readDraft<Edits>(draftId);
    setEdits(now && now.files !== files ? { ...now, updated_at: saved.updated_at } : undefined);
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto p-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="min-w-0 truncate font-semibold text-base">{widget.name}</h2>
        <ListingBadge listing={widget.listing} />
        <span className="flex-1 truncate text-muted text-xs">{widget.build?.type}</span>
        {edits && <Button onClick={discard}>{t("discard")}</Button>}
        {edits || !widget.is_checked ? (
          <ActionButton variant="primary" action={save}>
            {t("saveAndCheck")}
          </ActionButton>
        ) : (
          <PublishButton widget={widget} />
        )}
      </div>
      <section aria-label={t("preview")} className="h-64 shrink-0 rounded-xl border bg-raised p-3">
        {shown ? (
          <ExampleFrame build={shown} />
        ) : (
          <p className="p-8 text-center text-muted">{t("noPreview")}</p>
        )}
      </section>
      {edits && preview.error && <ErrorNotice error={preview.error} />}
      {problems.length > 0 && (
        <Notice isError>
          {problems.map(({ file: where, line, message }) => (
            <span key={`${where}${line}${message}`} className="block">
              {line ? t("atLine", { file: where, line }) : where}: {message}
            </span>
          ))}
        </Notice>
      )}
      <div>
        <Segments<WidgetFile>
          label={t("file")}
          value={file}
          options={WIDGET_FILES.map((value) => ({ value, label: value }))}
          onChange={setFile}
        />
      </div>
      <SourceEditor
        language={TSX}
        key={file}
        file={file}
        text={files[file]}
        problems={problems}
        onChange={(text) => setEdits({ files: { ...files, [file]: text }, updated_at })}
      />
    </div>
  );
}

export function WidgetEditor({ widgetId }: { widgetId: string }): ReactNode {
  const query = useGet("/widgets/{custom_widget_id}", {
    params: { custom_widget_id: splitType(widgetId).id },
  });
  return <Loaded query={query}>{(widget) => <Editor key={widget.id} widget={widget} />}</Loaded>;
}
