import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CreatedTrigger } from "../../../src/modules/automation/contract/webhooks.ts";
import { dotted } from "../lib/format.ts";
import type { Fields } from "../lib/forms.ts";
import { useCanWrite, useMe } from "../lib/me.ts";
import { change, useList } from "../lib/queries.ts";
import { Field, LinesField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Section, SectionRow } from "../ui/page.tsx";
import { Secret } from "../ui/secret.tsx";
import { AgentField, DeleteButton, LastRunLine } from "./parts.tsx";

const create = ({ name = "", prompt = "", agent, most }: Fields): Promise<CreatedTrigger> =>
  change("POST", "/triggers", { body: { name, prompt, assistant_id: agent, runs_per_hour: Number(most) } });

function NewTriggerButton(): ReactNode {
  const { t } = useTranslation(["automation", "common"]);
  return (
    <DialogButton
      variant="primary"
      title={t("newTrigger")}
      description={t("runsAsYou")}
      submitLabel={t("common:create")}
      onSubmit={create}
      showResult={({ url, token }) => (
        <>
          <Secret label={t("address")} value={url} />
          <Secret label={t("token")} value={token} />
        </>
      )}
    >
      <Field label={t("name")} name="name" maxLength={200} required />
      <AgentField />
      <LinesField
        label={t("message")}
        hint={t("promptHint")}
        name="prompt"
        defaultValue={t("promptExample")}
        required
      />
      <Field label={t("runsPerHour")} name="most" type="number" min={1} defaultValue={60} required />
    </DialogButton>
  );
}

export function TriggersPage(): ReactNode {
  const { t } = useTranslation("automation");
  const { user_id } = useMe();
  const canWrite = useCanWrite();
  return (
    <Section title={t("triggers")} description={t("triggersText")} action={canWrite && <NewTriggerButton />}>
      <LoadedList list={useList("/triggers")} empty={t("noTriggers")}>
        {(triggers) =>
          triggers.map(({ id, name, ...trigger }) => (
            <SectionRow
              key={id}
              label={name}
              detail={
                <>
                  <p className="line-clamp-2">{dotted(trigger.assistant_id, trigger.prompt)}</p>
                  <LastRunLine run={trigger.last_run} isOwn={trigger.user_id === user_id} />
                </>
              }
            >
              {canWrite && (
                <DeleteButton
                  name={name}
                  onDelete={() => change("DELETE", "/triggers/{trigger_id}", { params: { trigger_id: id } })}
                />
              )}
            </SectionRow>
          ))
        }
      </LoadedList>
    </Section>
  );
}
