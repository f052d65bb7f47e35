import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CreatedWebhook, Webhook } from "../../../src/modules/automation/contract/webhooks.ts";
import { api, apiUrl } from "../lib/api.ts";
import { dotted, formatTime } from "../lib/format.ts";
import type { Fields } from "../lib/forms.ts";
import { oneOf } from "../lib/forms.ts";
import { change, refresh, useList } from "../lib/queries.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Field, SelectField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Section, SectionRow } from "../ui/page.tsx";
import { Secret } from "../ui/secret.tsx";
import { DeleteButton } from "./parts.tsx";

const EVENTS = ["run.ended", "approval.requested"] as const;

const SCOPES = ["unattended", "all", "named"] as const;
const DELIVERIES_SHOWN = 5;
const REFRESH_MS = 2000;

const create = ({ url = "", runs, event }: Fields): Promise<CreatedWebhook> =>
  change("POST", "/webhooks", {
    body: {
      url,
      runs: oneOf(SCOPES, runs),
      events: event ? EVENTS.filter((each) => each === event) : undefined,
    },
  });

function NewWebhookButton(): ReactNode {
  const { t } = useTranslation(["automation", "common"]);
  const events = [
    { value: "", label: t("bothEvents") },
    { value: "run.ended", label: t("runEnded") },
    { value: "approval.requested", label: t("approvalRequested") },
  ];
  return (
    <DialogButton
      variant="primary"
      title={t("newWebhook")}
      description={t("newWebhookText")}
      submitLabel={t("common:create")}
      onSubmit={create}
      showResult={({ secret }) => <Secret label={t("secret")} value={secret} />}
    >
      <Field label={t("address")} name="url" accepts={t("addressAccepts")} type="url" required />
      <SelectField label={t("events")} name="event" options={events} />
      <SelectField
        label={t("runs")}
        name="runs"
        options={SCOPES.map((value) => ({ value, label: t(`runs_${value}`) }))}
      />
    </DialogButton>
  );
}

function WebhookRow({ id, url, events, runs }: Webhook): ReactNode {
  const { t } = useTranslation("automation");
  const deliveries = useQuery({
    queryKey: [apiUrl("GET", "/webhooks/{webhook_id}/deliveries", { params: { webhook_id: id } })],
    queryFn: () =>
      api.request("GET", "/webhooks/{webhook_id}/deliveries", {
        params: { webhook_id: id },
        query: { limit: DELIVERIES_SHOWN },
      }),
    refetchInterval: ({ state }) => state.data?.items.some((item) => item.state === "pending") && REFRESH_MS,
  });
  const ping = (): Promise<void> =>
    api
      .request("POST", "/webhooks/{webhook_id}/ping", { params: { webhook_id: id } })
      .then(() => refresh("/webhooks/{webhook_id}/deliveries", { params: { webhook_id: id } }));
  const detail = (
    <>
      {dotted(...events, t(`runs_${runs}`))}
      {deliveries.data?.items.map(({ id, created_at, type, state, outcome }) => (
        <p key={id} className={state === "failed" ? "text-danger" : undefined}>
          {dotted(formatTime(created_at), type, t(`state_${state}`), outcome)}
        </p>
      ))}
    </>
  );
  return (
    <SectionRow label={url} detail={detail}>
      <ActionButton action={ping}>{t("ping")}</ActionButton>
      <DeleteButton
        name={new URL(url).host}
        onDelete={() => change("DELETE", "/webhooks/{webhook_id}", { params: { webhook_id: id } })}
      />
    </SectionRow>
  );
}

export function WebhooksPage(): ReactNode {
  const { t } = useTranslation("automation");
  return (
    <Section title={t("webhooks")} description={t("webhooksText")} action={<NewWebhookButton />}>
      <LoadedList list={useList("/webhooks")} empty={t("noWebhooks")}>
        {(webhooks) => webhooks.map((webhook) => <WebhookRow key={webhook.id} {...webhook} />)}
      </LoadedList>
    </Section>
  );
}
