import { useMutation } from "@tanstack/react-query";
import { memo, type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Parser, parserName, tabulate } from "../../../../src/modules/network/contract/parsers.ts";
import type { Reply } from "../../../../src/shared/client-types.ts";
import { api, hasStatus, recheckSignIn } from "../../lib/api.ts";
import type { Fields } from "../../lib/forms.ts";
import { useCanWrite } from "../../lib/me.ts";
import { refreshUnder } from "../../lib/queries.ts";
import { Button } from "../../ui/button.tsx";
import { DataTable } from "../../ui/data-table.tsx";
import { DraftForm, useFormDraft } from "../../ui/draft-form.tsx";
import { ErrorNotice } from "../../ui/errors.tsx";
import { Field, LinesField, SelectField } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { Modal } from "../../ui/modal.tsx";
import { Notice } from "../../ui/notice.tsx";

const ROWS_DRAWN = 200;
const CODE = { className: "field font-mono text-[13px]", spellCheck: false, wrap: "off" };

export const parserPath = (id: string): string => `/parsers/${encodeURIComponent(id)}`;

function TrialView({
  trial: { rows, unmatched = [], unmatched_count = 0, mixed_at },
}: {
  trial: Reply<"POST", "/parsers/test">;
}): ReactNode {
  const { t } = useTranslation("parsers");
  return (
    <div ref={(element) => element?.scrollIntoView({ block: "nearest" })} className="grid grid-cols-1 gap-3">
      <Notice>{rows.length > 0 ? t("rows", { rows: rows.length }) : t("noRows")}</Notice>
      {mixed_at && <Notice isError>{t("mixed", { line: mixed_at })}</Notice>}
      {rows.length > 0 && <DataTable {...tabulate(rows)} limit={ROWS_DRAWN} />}
      {unmatched_count > 0 && <h3 className="font-medium">{t("unmatched", { lines: unmatched_count })}</h3>}
      <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-muted text-xs empty:hidden">
        {unmatched.map(({ line, text }) => `${line}: ${text}`).join("\n")}
      </pre>
    </div>
  );
}

/** Memoised, because it scrolls into view each time it is drawn, and typing must not cause that. */
const Result = memo(TrialView);

/** An imported parser's command is a pattern. This is its first full spelling, to start from. */
const plainCommand = (pattern: string): string => pattern.replace(/\[\[|\]\]/g, "").replace(/ ?[(\\$].*/, "");

export function ParserEditor({ parser, onClose }: { parser?: Parser; onClose(): void }): ReactNode {
  const { t } = useTranslation(["parsers", "common"]);
  const canWrite = useCanWrite();
  const form = useId();
  const { templates = [] } = parser ?? {};
  const [template, setTemplate] = useState("");
  const [text, setText] = useState("");
  const first = templates[0]?.text ?? "";
  const draft = useFormDraft(parserPath(parser?.id ?? ""), { saved: first });

  function reset(): void {
    setTemplate(first);
    setText("");
  }

  async function store({ platform = "", command = "" }: Fields): Promise<void> {
    // Saving takes the place of whatever has been saved for this platform and command.
    const savedId = `saved:${parserName(`${platform} ${command}`)}`;
    const theirs = await api
      .request("GET", "/parsers/{parser_id}", { params: { parser_id: savedId } })
      .catch((error: unknown) => (hasStatus(error, 404) ? undefined : Promise.reject(error)));
    if (theirs) draft.requireUnchanged(theirs.templates[0]?.text);
    await api.request("POST", "/parsers", { body: { platform, command, template } });
  }

  const trial = useMutation({
    mutationFn: () => api.request("POST", "/parsers/test", { body: { template, text, explain: true } }),
    onError: recheckSignIn,
  });
  const save = useMutation({
    mutationFn: (fields: Fields) => draft.save(() => store(fields)),
    onSuccess: () => refreshUnder("/parsers").then(onClose),
    onError: recheckSignIn,
  });
  const error = save.submittedAt > trial.submittedAt ? save.error : trial.error;

  async function remove(id: string): Promise<void> {
    await api.request("DELETE", "/parsers/{parser_id}", { params: { parser_id: id } });
    onClose();
    await refreshUnder("/parsers");
  }

  const footer = (
    <>
      {canWrite && parser && parser.origin !== "builtin" && (
        <DialogButton
          label={t("remove")}
          title={t("removeTitle", { name: parser.name })}
          description={t("removeText")}
          submitLabel={t("remove")}
          isDestructive
          onSubmit={() => remove(parser.id)}
        />
      )}
      <Button disabled={!template} busy={trial.isPending} onClick={() => trial.mutate()}>
        {t("try")}
      </Button>
      {canWrite && (
        <Button type="submit" form={form} variant="primary" busy={save.isPending}>
          {t("common:save")}
        </Button>
      )}
    </>
  );
  return (
    <Modal
      title={parser?.name ?? t("new")}
      description={t("editorText")}
      onClose={onClose}
      isSticky
      footer={footer}
    >
      <DraftForm
        draft={draft}
        id={form}
        error={error}
        onSubmit={save.mutate}
        onReset={reset}
        className="grid gap-4"
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <Field
            name="platform"
            accepts={t("platformAccepts")}
            label={t("platform")}
            required
            placeholder="cisco_ios"
            defaultValue={parser?.platform}
          />
          <Field
            name="command"
            label={t("command")}
            hint={t("commandHint")}
            required
            defaultValue={parser && plainCommand(parser.command)}
          />
        </div>
        {templates.length > 1 && (
          <SelectField
            label={t("part")}
            options={templates.map(({ name, text }) => ({ value: text, label: name }))}
            onChange={(event) => setTemplate(event.target.value)}
          />
        )}
        <LinesField
          {...CODE}
          name="template"
          label={t("template")}
          required
          rows={9}
          value={template}
          onChange={(event) => setTemplate(event.target.value)}
        />
        <LinesField
          {...CODE}
          name="output"
          label={t("output")}
          rows={5}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </DraftForm>
      {error != null && <ErrorNotice error={error} />}
      {trial.data && <Result trial={trial.data} />}
    </Modal>
  );
}
