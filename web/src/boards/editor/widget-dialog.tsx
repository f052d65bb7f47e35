import { omit } from "es-toolkit";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board } from "../../../../src/modules/boards/contract/boards.ts";
import type { WidgetKind } from "../../../../src/modules/boards/contract/widgets.ts";
import type { JsonObject } from "../../../../src/shared/common.ts";
import { hasStatus } from "../../lib/api.ts";
import { useDraft } from "../../lib/drafts.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/errors.tsx";
import { Field } from "../../ui/fields.tsx";
import { Loading } from "../../ui/states.tsx";
import { problemInWords } from "../builtin/draw-problem.tsx";
import { carriedOver, columnsOf } from "./choose.ts";
import { ConfigFields } from "./config-fields.tsx";
import { DraftDialog } from "./draft-dialog.tsx";
import type { WidgetRequest } from "./opening.ts";
import { columnOptions } from "./options.ts";
import { PreviewPane } from "./preview-pane.tsx";
import { Clash, saveWidget } from "./save-widget.ts";
import { SourceFields } from "./source-fields.tsx";
import { hasSavedRows, SAVED_ROWS } from "./source-form.ts";
import { TypePicker, useWording } from "./type-picker.tsx";
import { type Drafted, useDraftedWidget } from "./use-drafted-widget.ts";
import type { PreviewScope } from "./use-preview.ts";
import { takesData, type WidgetForm, widgetForm } from "./widget-form.ts";

interface FieldsProps {
  form: WidgetForm;
  drafted: Drafted;
  update(change: Partial<WidgetForm>): void;
}

function Settings({ form, drafted: { kind, widget, source, problem }, update }: FieldsProps): ReactNode {
  const { t } = useTranslation(["editor", "boards"]);
  const wordingOf = useWording();
  const { type } = kind;
  const chosen = form.configs[type] ?? {};
  const rows = source?.rows;
  const columns = useMemo(() => (rows ? columnsOf(rows) : new Map()), [rows]);
  // The columns are those that are drawn. The other options are as typed, blank items too.
  const config = {
    ...widget.config,
    ...omit(
      chosen,
      columnOptions(kind).map(({ name }) => name),
    ),
  };

  function pick(next: WidgetKind): void {
    const carried = carriedOver(kind, next, source?.isExample ? chosen : widget.config);
    update({ type: next.type, configs: { [next.type]: carried, ...form.configs } });
  }
  const choose = (change: JsonObject): void =>
    update({ type, configs: { ...form.configs, [type]: { ...chosen, ...change } } });

  return (
    <div className="grid min-w-0 grid-cols-1 gap-3">
      <Field
        label={t("boards:title")}
        maxLength={200}
        placeholder={form.base ? undefined : wordingOf(kind).name}
        value={form.title}
        onChange={({ target }) => update({ title: target.value })}
      />
      <TypePicker chosen={kind} onPick={pick} />
      <ConfigFields
        key={type}
        kind={kind}
        config={config}
        columns={columns}
        problem={problem}
        onChange={choose}
      />
      {source && !source.isExample && form.source.from !== SAVED_ROWS && (
        <Field
          label={t("refresh")}
          type="number"
          min={5}
          max={86_400}
          placeholder={t("boardsRefresh")}
          value={form.source.refresh ?? ""}
          onChange={({ target }) =>
            update({ source: { ...form.source, refresh: target.value ? Number(target.value) : undefined } })
          }
        />
      )}
    </div>
  );
}

interface WidgetDialogProps extends WidgetRequest {
  board: Board;
  scope: PreviewScope;
  onClose(): void;
}

/** Adds a widget, or edits one. */
export default function WidgetDialog({
  board,
  scope,
  widgetId,
  start,
  onClose,
}: WidgetDialogProps): ReactNode {
  const { t } = useTranslation(["editor", "boards", "common"]);
  const wordingOf = useWording();
  const { nodes, filters } = board.board;
  const draftId = `widget/${board.id}/${JSON.stringify([widgetId, start])}`;
  const [draft, setDraft] = useDraft<WidgetForm>(draftId);
  const [first] = useState(() =>
    widgetForm(
      nodes.find(({ id }) => id === widgetId),
      start,
    ),
  );
  const form = draft ?? first;
  const { drafted, error } = useDraftedWidget(form, scope);
  const update = (change: Partial<WidgetForm>): void => setDraft({ ...form, ...change });

  async function save(lastError: unknown): Promise<void> {
    if (!drafted) throw error ?? new Error(t("reading"));
    const { kind, widget, problem } = await drafted.latest();
    if (takesData(form, kind) && !widget.data) throw new Error(t("needsQuery"));
    const title = widget.title ?? (form.base ? undefined : wordingOf(kind).name);
    await saveWidget(board, form.base, { ...widget, title }, lastError instanceof Clash).catch((failure) => {
      // The server's words are English, and name a path in the YAML.
      throw problem && hasStatus(failure, 422) ? new Error(problemInWords(problem).join(" ")) : failure;
    });
  }

  return (
    <DraftDialog
      boardId={board.id}
      draftId={draftId}
      title={form.base ? t("editWidget") : t("boards:addWidget")}
      description={t("onBoard", { title: board.title })}
      submitLabel={form.base ? t("common:save") : t("boards:add")}
      isWide
      onSave={save}
      onClose={onClose}
    >
      {drafted ? (
        <div className="grid grid-cols-1 items-start gap-x-6 gap-y-4 lg:grid-cols-[minmax(0,1fr)_20rem]">
          <div className="grid grid-cols-1 gap-3 lg:sticky lg:top-4">
            {drafted.source && (
              <SourceFields
                form={form.source}
                onChange={(source) => update({ source })}
                filterIds={filters.map(({ id }) => id)}
                hasSavedRows={hasSavedRows(form.base?.data)}
              />
            )}
            {drafted.source?.error ? <ErrorNotice error={drafted.source.error} /> : null}
            <PreviewPane drafted={drafted} />
          </div>
          <Settings form={form} drafted={drafted} update={update} />
        </div>
      ) : error ? (
        <ErrorNotice
          error={error}
          action={
            hasStatus(error, 404) && <Button onClick={() => update({ type: "table" })}>{t("asTable")}</Button>
          }
        />
      ) : (
        <Loading />
      )}
    </DraftDialog>
  );
}
