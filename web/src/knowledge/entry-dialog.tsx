import { useMutation } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Entry } from "../../../src/modules/knowledge/contract/knowledge.ts";
import { api, hasStatus, recheckSignIn } from "../lib/api.ts";
import { dotted, formatTime } from "../lib/format.ts";
import type { Fields } from "../lib/forms.ts";
import { useCanWrite } from "../lib/me.ts";
import { refreshUnder, useGet } from "../lib/queries.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { DraftForm, editConflict, hasFormDraft, useFormDraft } from "../ui/draft-form.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Modal } from "../ui/modal.tsx";
import { EmptyState } from "../ui/states.tsx";
import { EntryFields, entryFrom } from "./entry-fields.tsx";

const CHARS_AT_ONCE = 50_000;

function EntryText({ entry: { tags, text } }: { entry: Entry }): ReactNode {
  const { t } = useTranslation();
  const [shown, setShown] = useState(CHARS_AT_ONCE);
  return (
    <>
      <p className="flex flex-wrap gap-1.5 empty:hidden">
        {tags.map((tag) => (
          <Badge key={tag}>#{tag}</Badge>
        ))}
      </p>
      <p className="wrap-anywhere whitespace-pre-wrap leading-6">
        {text.slice(0, shown).replaceAll("\f", "\n\n")}
      </p>
      {text.length > shown && <Button onClick={() => setShown(shown * 2)}>{t("loadMore")}</Button>}
    </>
  );
}

export function EntryDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const { t } = useTranslation(["memory", "common"]);
  const canWrite = useCanWrite();
  const path = `/knowledge/${encodeURIComponent(id)}`;
  const query = useGet("/knowledge/{entry_id}", { params: { entry_id: id } });
  const isMissing = hasStatus(query.error, 404) || hasStatus(query.error, 422);
  const entry = isMissing ? undefined : query.data;
  const [isEditing, setEditing] = useState(() => hasFormDraft(path));
  // Still there if a teammate has deleted it, so that what was typed can be copied.
  const edited = isEditing ? query.data : undefined;
  const draft = useFormDraft(path, {
    path: "/knowledge/{entry_id}",
    params: { entry_id: id },
    saved: query.data?.revision,
  });
  const form = useId();
  const save = useMutation({
    mutationFn(fields: Fields) {
      // A text box turns every line ending into a line feed, and a long document would not fit in a request.
      const isSame = fields.text === edited?.text.replace(/\r\n?/g, "\n");
      const body = { ...entryFrom(fields), ...(isSame && { text: undefined }), revision: edited?.revision };
      return draft.save(() =>
        api
          .request("PATCH", "/knowledge/{entry_id}", { params: { entry_id: id }, body })
          .finally(() => refreshUnder("/knowledge")),
      );
    },
    onSuccess: () => setEditing(false),
    onError: recheckSignIn,
  });

  async function remove(): Promise<void> {
    await api.request("DELETE", "/knowledge/{entry_id}", { params: { entry_id: id } });
    onClose();
    await refreshUnder("/knowledge/graph");
  }

  function toggleEdit(): void {
    save.reset();
    draft.discard();
    setEditing(!edited);
  }

  const footer = (
    <>
      {!edited && (
        <DialogButton
          label={t("common:delete")}
          title={t("delete", { title: entry?.title })}
          description={t("deleteText")}
          submitLabel={t("common:delete")}
          isDestructive
          onSubmit={remove}
        />
      )}
      <Button onClick={toggleEdit}>{t(edited ? "common:cancel" : "edit")}</Button>
      {edited && (
        <Button type="submit" form={form} variant="primary" busy={save.isPending}>
          {t("common:save")}
        </Button>
      )}
    </>
  );
  return (
    <Modal
      title={entry?.title ?? t("memory")}
      description={
        entry
          ? dotted(
              t(`kind_${entry.kind}`),
              entry.by_assistant ? t("byAssistant") : entry.source,
              formatTime(entry.updated_at),
            )
          : ""
      }
      onClose={onClose}
      isSticky={edited !== undefined}
      footer={(entry || edited) && canWrite && footer}
    >
      {edited && (
        <DraftForm draft={draft} error={save.error} id={form} onSubmit={save.mutate} className="grid gap-4">
          <EntryFields entry={edited} />
          {save.isError && <ErrorNotice error={hasStatus(save.error, 409) ? editConflict() : save.error} />}
        </DraftForm>
      )}
      {!edited && isMissing && <EmptyState icon={SearchX} title={t("missing")} />}
      {!edited && !isMissing && <Loaded query={query}>{(loaded) => <EntryText entry={loaded} />}</Loaded>}
    </Modal>
  );
}
