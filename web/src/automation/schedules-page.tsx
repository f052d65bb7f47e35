import { useQuery } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { messageOf } from "../../../src/modules/automation/contract/cron-message.ts";
import type { Cron } from "../../../src/modules/automation/contract/crons.ts";
import { AUTOMATION_LIMITS } from "../../../src/modules/automation/contract/limits.ts";
import { clip } from "../../../src/shared/text.ts";
import { api } from "../lib/api.ts";
import { dotted, formatTime } from "../lib/format.ts";
import type { Fields } from "../lib/forms.ts";
import { useCanWrite, useMe } from "../lib/me.ts";
import { change } from "../lib/queries.ts";
import { timezoneOptions } from "../lib/timezones.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Badge } from "../ui/badge.tsx";
import { Field, LinesField, SelectField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Section, SectionRow } from "../ui/page.tsx";
import { AgentField, DeleteButton, LastRunLine } from "./parts.tsx";

const PATH = "/runs/crons";
const REFRESH_MS = 15_000;

const nameOf = (cron: Cron): string => String(cron.metadata.name || clip(messageOf(cron), 60));

/** A search that has no `select` gives every field. */
const isWhole = (cron: Partial<Cron>): cron is Cron => cron.cron_id !== undefined;

function ScheduleEditor({ cron }: { cron?: Cron }): ReactNode {
  const { t } = useTranslation(["automation", "common"]);
  const zone = cron ? (cron.timezone ?? "UTC") : Intl.DateTimeFormat().resolvedOptions().timeZone;
  function save({ name, message = "", schedule = "", timezone, agent = "" }: Fields): Promise<Cron> {
    // A schedule made through the API may have several messages, which an untouched box must not replace.
    const input = cron && message === messageOf(cron) ? undefined : { messages: message };
    const body = { schedule, timezone, input, metadata: { name } };
    return cron
      ? change("PATCH", "/runs/crons/{cron_id}", { params: { cron_id: cron.cron_id }, body })
      : change("POST", "/runs/crons", { body: { ...body, assistant_id: agent, on_run_completed: "keep" } });
  }
  return (
    <DialogButton
      variant={cron ? undefined : "primary"}
      icon={cron && Pencil}
      title={cron ? t("edit", { name: nameOf(cron) }) : t("newSchedule")}
      description={t("runsAsYou")}
      submitLabel={t("common:save")}
      onSubmit={save}
      draftName={`${PATH}/${cron?.cron_id ?? "new"}`}
      editing={cron && { path: PATH, saved: [cron.metadata.name, messageOf(cron), cron.schedule, zone] }}
    >
      <Field label={t("name")} name="name" defaultValue={String(cron?.metadata.name ?? "")} maxLength={200} />
      {!cron && <AgentField />}
      <LinesField
        label={t("message")}
        hint={t("messageHint")}
        name="message"
        defaultValue={cron && messageOf(cron)}
        required
      />
      <Field
        label={t("when")}
        hint={t("whenHint")}
        name="schedule"
        accepts={t("whenAccepts")}
        defaultValue={cron?.schedule ?? "0 8 * * 1-5"}
        required
      />
      <SelectField label={t("timezone")} name="timezone" options={timezoneOptions(zone)} />
    </DialogButton>
  );
}

function ScheduleRow({ cron }: { cron: Cron }): ReactNode {
  const { t } = useTranslation("automation");
  const isOwn = useMe().user_id === cron.user_id;
  const canWrite = useCanWrite();
  const { schedule, timezone, enabled, next_run_date, last_run } = cron;
  const next = next_run_date && t("next", { time: formatTime(next_run_date) });
  return (
    <SectionRow
      label={
        <>
          {nameOf(cron)}
          {!next && <Badge tone="caution">{t(enabled ? "ended" : "paused")}</Badge>}
        </>
      }
      detail={
        <>
          {dotted(cron.assistant_id, schedule, timezone ?? "UTC", next)}
          <LastRunLine
            run={last_run}
            isOwn={isOwn && (cron.on_run_completed === "keep" || cron.thread_id !== null)}
          />
        </>
      }
    >
      {canWrite && isOwn && (
        <ActionButton
          action={() => change("POST", "/runs/crons/{cron_id}/run", { params: { cron_id: cron.cron_id } })}
        >
          {t("runNow")}
        </ActionButton>
      )}
      {canWrite && (isOwn || enabled) && (
        <ActionButton
          action={() =>
            change("PATCH", "/runs/crons/{cron_id}", {
              params: { cron_id: cron.cron_id },
              body: { enabled: !enabled },
            })
          }
        >
          {t(enabled ? "pause" : "resume")}
        </ActionButton>
      )}
      {canWrite && isOwn && <ScheduleEditor cron={cron} />}
      {canWrite && (
        <DeleteButton
          name={nameOf(cron)}
          onDelete={() => change("DELETE", "/runs/crons/{cron_id}", { params: { cron_id: cron.cron_id } })}
        />
      )}
    </SectionRow>
  );
}

export function SchedulesPage(): ReactNode {
  const { t } = useTranslation("automation");
  const crons = useQuery({
    queryKey: [PATH],
    queryFn: () =>
      api.request("POST", "/runs/crons/search", { body: { limit: AUTOMATION_LIMITS.schedules } }),
    select: (found) => found.filter(isWhole),
    refetchInterval: REFRESH_MS,
  });
  return (
    <Section
      title={t("schedules")}
      description={t("schedulesText")}
      action={useCanWrite() && <ScheduleEditor />}
    >
      <Loaded query={crons}>
        {(items) =>
          items.length > 0 ? (
            items.map((cron) => <ScheduleRow key={cron.cron_id} cron={cron} />)
          ) : (
            <p className="p-8 text-center text-muted">{t("noSchedules")}</p>
          )
        }
      </Loaded>
    </Section>
  );
}
