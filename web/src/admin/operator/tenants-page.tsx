import { useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { CreatedTenant } from "../../../../src/modules/admin/contract/operator.ts";
import type { TenantStatus } from "../../../../src/shared/operator.ts";
import { dotted } from "../../lib/format.ts";
import type { Fields } from "../../lib/forms.ts";
import { CheckField, Field, SearchField } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { LoadedList } from "../../ui/loaded.tsx";
import { Section } from "../../ui/page.tsx";
import { Secret } from "../../ui/secret.tsx";
import { operator } from "./operator-key.ts";
import { PrivateNetworkField, TenantRow } from "./tenant-row.tsx";

function createTenant(fields: Fields): Promise<CreatedTenant> {
  const body = {
    name: fields.name ?? "",
    credits: Number(fields.credits),
    private_network: "private_network" in fields,
    sample_data: "sample_data" in fields,
  };
  return operator.change("POST", "/operator/tenants", { body });
}

function NewTenantButton(): ReactNode {
  const { t } = useTranslation(["operator", "common"]);
  return (
    <DialogButton
      variant="primary"
      title={t("newTenant")}
      description={t("newTenantText")}
      submitLabel={t("common:create")}
      onSubmit={createTenant}
      showResult={({ sign_in_url, api_key }) => (
        <>
          <Secret label={t("signInLink")} value={sign_in_url} />
          <Secret label={t("ownerKey")} value={api_key} />
        </>
      )}
    >
      <Field label={t("common:teamName")} name="name" maxLength={200} autoComplete="off" required />
      <Field
        label={t("startingCredits")}
        name="credits"
        accepts={t("accepts_credits", { ns: "errors" })}
        type="number"
        min={0}
        step="any"
        defaultValue={0}
      />
      <CheckField label={t("common:loadSample")} name="sample_data" />
      <PrivateNetworkField />
    </DialogButton>
  );
}

export function TenantsPage(): ReactNode {
  const { t } = useTranslation(["operator", "common"]);
  const tenants = useInfiniteQuery(operator.listQuery("/operator/tenants"));
  const [typed, setTyped] = useState("");
  const wanted = typed.trim().toLowerCase();
  const isWanted = ({ id, name, owners }: TenantStatus): boolean =>
    dotted(id, name, ...owners)
      .toLowerCase()
      .includes(wanted);
  return (
    <Section title={t("tenants")} description={t("tenantsText")} action={<NewTenantButton />}>
      <div className="p-3">
        <SearchField label={t("filter")} value={typed} onChange={({ target }) => setTyped(target.value)} />
      </div>
      <LoadedList
        list={tenants}
        filter={isWanted}
        empty={t(tenants.hasNextPage ? "noTenantsYet" : "noTenants")}
      >
        {(items) => items.map((tenant) => <TenantRow key={tenant.id} tenant={tenant} />)}
      </LoadedList>
    </Section>
  );
}
