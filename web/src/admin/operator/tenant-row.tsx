import { Ban, Coins, Gauge, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { TenantChanges, TenantLimits, TenantStatus } from "../../../../src/shared/operator.ts";
import { dotted, formatCredits, formatDate } from "../../lib/format.ts";
import type { Fields } from "../../lib/forms.ts";
import { randomId } from "../../lib/ids.ts";
import { markedAddress } from "../../lib/people.ts";
import { refresh } from "../../lib/queries.ts";
import { Badge } from "../../ui/badge.tsx";
import { CheckField, Field } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { SectionRow } from "../../ui/page.tsx";
import { operator, operatorApi } from "./operator-key.ts";

const LIMIT_NAMES: (keyof TenantLimits)[] = [
  "concurrent_runs",
  "runs_per_minute",
  "web_searches",
  "sandbox_runs",
  "sql_queries",
];

const pathOf = ({ id }: TenantStatus): string => `/operator/tenants/${id}`;

const update = (tenant: TenantStatus, changes: TenantChanges): Promise<unknown> =>
  operator.change("PATCH", "/operator/tenants/{tenant_id}", {
    params: { tenant_id: tenant.id },
    body: changes,
  });

export function PrivateNetworkField({ isOn }: { isOn?: boolean }): ReactNode {
  const { t } = useTranslation("operator");
  return (
    <CheckField
      label={t("privateNetwork")}
      hint={t("privateNetworkHint")}
      name="private_network"
      defaultChecked={isOn}
    />
  );
}

function GrantButton({ tenant }: { tenant: TenantStatus }): ReactNode {
  const { t } = useTranslation("operator");
  // Part of the idempotency key. It changes only after a success, so a grant that is resent after a lost reply counts once.
  const [attempt, setAttempt] = useState(randomId);

  async function grant(fields: Fields): Promise<void> {
    const body = { amount: Number(fields.amount), reason: fields.reason?.trim() || undefined };
    if (body.amount < 0 && !body.reason) throw new Error(t("needsReason"));
    const headers = { "idempotency-key": `${attempt}/${body.amount}` };
    await operatorApi().request("POST", "/operator/tenants/{tenant_id}/credits", {
      params: { tenant_id: tenant.id },
      body,
      headers,
    });
    setAttempt(randomId());
    await refresh("/operator/tenants");
  }

  return (
    <DialogButton
      icon={Coins}
      title={t("creditsFor", { name: tenant.name })}
      description={t("grantText", { amount: formatCredits(tenant.balance) })}
      submitLabel={t("grant")}
      onSubmit={grant}
      draftName={`${pathOf(tenant)}/credits`}
    >
      <Field
        label={t("amount")}
        hint={t("amountHint")}
        name="amount"
        accepts={t("amountAccepts")}
        type="number"
        step="any"
        required
      />
      <Field label={t("reason")} hint={t("reasonHint")} name="reason" maxLength={200} autoComplete="off" />
    </DialogButton>
  );
}

function LimitsButton({ tenant }: { tenant: TenantStatus }): ReactNode {
  const { t } = useTranslation(["operator", "common"]);

  function save(fields: Fields): Promise<unknown> {
    // A limit that is left alone goes on following the service's default.
    const changed = LIMIT_NAMES.filter((name) => Number(fields[name]) !== tenant.limits[name]);
    const limits = Object.fromEntries(changed.map((name) => [name, Number(fields[name])]));
    return update(tenant, { limits, private_network: "private_network" in fields });
  }

  return (
    <DialogButton
      icon={Gauge}
      title={t("limitsFor", { name: tenant.name })}
      description={t("limitsText")}
      submitLabel={t("common:save")}
      onSubmit={save}
      draftName={pathOf(tenant)}
      editing={{ path: "/operator/tenants", saved: [tenant.limits, tenant.private_network] }}
    >
      <div className="grid grid-cols-2 items-end gap-4">
        {LIMIT_NAMES.map((name) => (
          <Field
            key={name}
            label={t(`limit_${name}`)}
            name={name}
            type="number"
            min={0}
            required
            defaultValue={tenant.limits[name]}
          />
        ))}
      </div>
      <PrivateNetworkField isOn={tenant.private_network} />
    </DialogButton>
  );
}

export function TenantRow({ tenant }: { tenant: TenantStatus }): ReactNode {
  const { t } = useTranslation(["operator", "common"]);
  const { name, suspended } = tenant;
  const action = suspended ? "restore" : "suspend";
  return (
    <SectionRow
      label={
        <>
          {name}
          {suspended && <Badge tone="danger">{t("suspended")}</Badge>}
          {tenant.byok && <Badge>{t("ownKey")}</Badge>}
          {tenant.private_network && <Badge>{t("privateNetwork")}</Badge>}
        </>
      }
      detail={
        <>
          {dotted(
            ...tenant.owners.map((email) => markedAddress(email, !tenant.unverified_owners.includes(email))),
            t("members", { count: tenant.members }),
            formatDate(tenant.created_at),
          )}
          <p className="font-mono text-xs">{tenant.id}</p>
        </>
      }
    >
      <span className="mr-2 font-medium tabular-nums">
        {t("common:credits", { amount: formatCredits(tenant.balance) })}
      </span>
      <GrantButton tenant={tenant} />
      <LimitsButton tenant={tenant} />
      <DialogButton
        icon={suspended ? Play : Ban}
        title={t(`${action}Title`, { name })}
        description={t(`${action}Text`)}
        submitLabel={t(action)}
        isDestructive={!suspended}
        onSubmit={() => update(tenant, { suspended: !suspended })}
      />
    </SectionRow>
  );
}
