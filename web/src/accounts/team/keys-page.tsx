import { Gauge, Trash } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { IssuedKey, Key } from "../../../../src/shared/members.ts";
import { dotted, formatDate } from "../../lib/format.ts";
import type { Fields } from "../../lib/forms.ts";
import { oneOf } from "../../lib/forms.ts";
import { isAdmin, ROLES, useMe } from "../../lib/me.ts";
import { usePersonName } from "../../lib/people.ts";
import { DAY_MS } from "../../lib/period.ts";
import { change, useList } from "../../lib/queries.ts";
import { Badge } from "../../ui/badge.tsx";
import { Field, SelectField } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { LoadedList } from "../../ui/loaded.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { Secret } from "../../ui/secret.tsx";
import { CapField, capOf, RoleBadge, RoleField, Spending } from "./allowance.tsx";

const LIFETIMES_IN_DAYS = [7, 30, 90, 365];

function KeyRow({ apiKey }: { apiKey: Key }): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const { id, name, user_id, created_at, expires_at } = apiKey;
  const canCap = isAdmin(useMe());
  const holder = usePersonName()(user_id);
  const path = `/keys/${id}`;
  const hasExpired = expires_at !== null && Date.parse(expires_at) <= Date.now();
  const expiry = expires_at ? t("expires", { date: formatDate(expires_at) }) : t("neverExpires");
  return (
    <SectionRow
      label={
        <>
          {name}
          <RoleBadge of={apiKey} />
          {hasExpired && <Badge tone="danger">{t("expired")}</Badge>}
        </>
      }
      detail={
        <>
          {dotted(holder, t("created", { date: formatDate(created_at) }), !hasExpired && expiry)}
          <Spending of={apiKey} />
        </>
      }
    >
      {canCap && (
        <DialogButton
          icon={Gauge}
          title={t("capKey", { name })}
          description={t("takesEffect")}
          submitLabel={t("common:save")}
          onSubmit={(fields) =>
            change("PATCH", "/keys/{key_id}", {
              params: { key_id: id },
              body: { monthly_cap: capOf(fields) },
            })
          }
          draftName={path}
          editing={{ path: "/keys", saved: apiKey.monthly_cap }}
        >
          <CapField of={apiKey} />
        </DialogButton>
      )}
      <DialogButton
        icon={Trash}
        title={t("revokeKey", { name })}
        description={t("revokeText")}
        submitLabel={t("revoke")}
        isDestructive
        onSubmit={() => change("DELETE", "/keys/{key_id}", { params: { key_id: id } })}
      />
    </SectionRow>
  );
}

function createKey({ name = "", role, days }: Fields): Promise<IssuedKey> {
  const expires_at = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : null;
  return change("POST", "/keys", { body: { name, role: oneOf(ROLES, role), expires_at } });
}

function NewKeyButton(): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const { role } = useMe();
  const lifetimes = LIFETIMES_IN_DAYS.map((days) => ({ value: String(days), label: t("inDays", { days }) }));
  return (
    <DialogButton
      variant="primary"
      title={t("newKey")}
      description={t("newKeyText")}
      submitLabel={t("common:create")}
      onSubmit={createKey}
      showResult={({ api_key }) => <Secret label={t("apiKey")} value={api_key} />}
    >
      <Field label={t("keyName")} name="name" maxLength={200} autoComplete="off" required />
      <RoleField initial={role === "viewer" ? role : "member"} />
      <SelectField
        label={t("expiry")}
        name="days"
        defaultValue="90"
        options={[...lifetimes, { value: "", label: t("neverExpires") }]}
      />
    </DialogButton>
  );
}

export default function KeysPage(): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const keys = useList("/keys");
  return (
    <Section
      title={t("apiKeys")}
      description={t(isAdmin(useMe()) ? "allKeysText" : "keysText")}
      action={<NewKeyButton />}
    >
      <LoadedList list={keys} empty={t("noKeys")}>
        {(items) => items.map((apiKey) => <KeyRow key={apiKey.id} apiKey={apiKey} />)}
      </LoadedList>
    </Section>
  );
}
