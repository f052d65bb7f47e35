import { takeWhile, uniq } from "es-toolkit";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Board, Choice, Filter, PathEdit } from "../../../../src/modules/boards/contract/boards.ts";
import { hasStatus } from "../../lib/api.ts";
import { useDraft } from "../../lib/drafts.ts";
import { ErrorNotice } from "../../ui/errors.tsx";
import { Field, LinesField, SelectField } from "../../ui/fields.tsx";
import { saveEdits } from "../use-board.ts";
import { DraftDialog } from "./draft-dialog.tsx";
import { type FilterForm, filterForm, filterOf, idOf, optionsOf, sourceOf } from "./filter-form.ts";
import { SourceFields } from "./source-fields.tsx";
import { type PreviewScope, usePreview } from "./use-preview.ts";

const KINDS = ["query", "list", "date"] as const;
const OPTIONS_SHOWN = 24;

export const filterPath = (id: string): string => `filters[?id='${id}']`;

function OptionList({ options }: { options: Choice[] }): ReactNode {
  const { t } = useTranslation("editor");
  return (
    <div className="grid gap-1.5">
      <p role="status" className="text-muted text-xs">
        {t("optionCount", { count: options.length })}
      </p>
      <ul aria-label={t("options")} className="flex flex-wrap gap-1.5 text-xs">
        {options.slice(0, OPTIONS_SHOWN).map((option) => (
          <li key={option} className="wrap-anywhere rounded-md bg-wash px-2 py-1">
            {option}
          </li>
        ))}
        {options.length > OPTIONS_SHOWN && <li className="px-1 py-1">…</li>}
      </ul>
    </div>
  );
}

function HowToUse({ id, isDate }: { id: string; isDate: boolean }): ReactNode {
  const { t } = useTranslation("editor");
  const [column, test] = isDate ? ["day", ">="] : [id, "="];
  return (
    <div className="wrap-anywhere grid gap-1 rounded-xl border bg-panel px-3.5 py-2.5 text-[13px] text-muted">
      <p>{t("howInSql")}</p>
      <code className="font-mono text-ink">{`WHERE :${id} IS NULL OR ${column} ${test} :${id}`}</code>
      <p>{t("howInService")}</p>
      <code className="font-mono text-ink">{isDate ? `{{${id}}}` : `up{${id}="{{${id}}}"}`}</code>
    </div>
  );
}

interface FilterDialogProps {
  board: Board;
  scope: PreviewScope;
  /** Absent for a new one. */
  saved: Filter | undefined;
  onClose(): void;
}

export function FilterDialog({ board, scope, saved, onClose }: FilterDialogProps): ReactNode {
  const { t } = useTranslation(["editor", "common"]);
  const draftId = `filter/${board.id}/${saved?.id ?? ""}`;
  const [draft, setDraft] = useDraft<FilterForm>(draftId);
  const [seen] = useState(board.revision);
  const form = draft ?? filterForm(saved);
  const update = (change: Partial<FilterForm>): void => setDraft({ ...form, ...change });
  const ids = board.board.filters.map((filter) => filter.id);
  const id = idOf(form, ids);

  // Options can depend on the filters before this one.
  const earlier = takeWhile(ids, (each) => each !== saved?.id);
  const source = sourceOf(form, saved);
  const previewed = usePreview({ ...scope, data: source });
  const read = uniq(
    (previewed.rows?.rows ?? []).flatMap(([cell]) => (cell == null || cell === "" ? [] : cell)),
  );
  const options = form.kind === "list" ? optionsOf(form, saved) : read;
  const defaults = uniq([
    ...options.map(String),
    ...(form.kind === "query" && saved?.default !== undefined ? [String(saved.default)] : []),
  ]);

  async function save(lastError: unknown): Promise<unknown> {
    if (form.kind === "query" && !source) throw new Error(t("needsQuery"));
    const value = filterOf(form, id, saved, options);
    const edit: PathEdit =
      saved && ids.includes(saved.id)
        ? { path: filterPath(saved.id), action: "set", value }
        : { path: "filters", action: "append", value };
    // Once the user has been told of another's change, saving again replaces it.
    return saveEdits({ id: board.id, revision: hasStatus(lastError, 409) ? board.revision : seen }, [edit]);
  }

  return (
    <DraftDialog
      boardId={board.id}
      draftId={draftId}
      title={t(saved ? "editFilter" : "addFilter")}
      description={t("filtersText")}
      submitLabel={t("common:save")}
      onSave={save}
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-3">
        <Field
          label={t("filterLabel")}
          autoFocus
          maxLength={100}
          value={form.label}
          onChange={({ target }) => update({ label: target.value })}
        />
        <Field
          label={t("filterName")}
          hint={t("filterNameHint")}
          required
          pattern="[A-Za-z]\w{0,39}"
          spellCheck={false}
          autoCapitalize="off"
          className="field font-mono"
          value={id}
          onChange={({ target }) => update({ id: target.value })}
        />
        <SelectField
          label={t("filterKind")}
          value={form.kind}
          options={KINDS.map((value) => ({ value, label: t(`filter_${value}`) }))}
          onChange={({ target }) => update({ kind: target.value as FilterForm["kind"], default: "" })}
        />
      </div>
      {form.kind === "list" && (
        <LinesField
          label={t("options")}
          hint={t("oneToALine")}
          required
          rows={5}
          value={form.lines}
          onChange={({ target }) => update({ lines: target.value })}
        />
      )}
      {form.kind === "query" && (
        <>
          <SourceFields
            form={form.source}
            onChange={(changed) => update({ source: changed })}
            filterIds={earlier}
            isForOptions
          />
          {previewed.error ? (
            <ErrorNotice error={previewed.error} />
          ) : previewed.rows ? (
            <OptionList options={options} />
          ) : (
            <p className="text-muted text-xs">{t("firstColumn")}</p>
          )}
        </>
      )}
      <div className="grid sm:grid-cols-3">
        {form.kind === "date" ? (
          <Field
            label={t("filterDefault")}
            type="date"
            max="9999-12-31"
            value={form.default}
            onChange={({ target }) => update({ default: target.value })}
          />
        ) : (
          <SelectField
            label={t("filterDefault")}
            value={form.default}
            options={[{ value: "", label: t("all") }, ...defaults.map((value) => ({ value, label: value }))]}
            onChange={({ target }) => update({ default: target.value })}
          />
        )}
      </div>
      <HowToUse id={id} isDate={form.kind === "date"} />
    </DraftDialog>
  );
}
