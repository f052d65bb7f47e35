import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Entry } from "../../../src/modules/knowledge/contract/knowledge.ts";
import { KNOWLEDGE_LIMITS } from "../../../src/modules/knowledge/contract/limits.ts";
import type { Fields } from "../lib/forms.ts";
import { Field, LinesField } from "../ui/fields.tsx";

export const entryFrom = ({ title = "", text = "", tags = "" }: Fields) => ({
  title,
  text,
  tags: tags.split(/[,，]/).filter((tag) => tag.trim()),
});

export function EntryFields({ entry }: { entry?: Entry }): ReactNode {
  const { t } = useTranslation("memory");
  return (
    <>
      <Field label={t("title")} name="title" defaultValue={entry?.title} maxLength={200} required autoFocus />
      <LinesField
        label={t("text")}
        name="text"
        rows={entry ? 10 : 6}
        defaultValue={entry?.text}
        maxLength={entry?.kind === "document" ? undefined : KNOWLEDGE_LIMITS.noteChars}
        required
      />
      <Field label={t("tags")} hint={t("tagsHint")} name="tags" defaultValue={entry?.tags.join(", ")} />
    </>
  );
}
