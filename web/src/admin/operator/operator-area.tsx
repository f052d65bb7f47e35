import { Building2, Lock, ScrollText, Settings2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { createClient } from "../../../../src/shared/client.ts";
import { hasStatus } from "../../lib/api.ts";
import type { Fields } from "../../lib/forms.ts";
import type { PageEntry } from "../../lib/module.ts";
import { SignInForm, SignInLayout } from "../../shell/sign-in/layout.tsx";
import { Area } from "../../ui/area.tsx";
import { Button } from "../../ui/button.tsx";
import { Field } from "../../ui/fields.tsx";
import { setOperatorKey, useOperatorKey } from "./operator-key.ts";
import { ServicePage } from "./service-page.tsx";
import { StatementPage } from "./statement-page.tsx";
import { TenantsPage } from "./tenants-page.tsx";

const OPERATOR_PAGES: PageEntry[] = [
  {
    path: "/operator/tenants",
    icon: Building2,
    label: (t) => t("tenants", { ns: "operator" }),
    component: TenantsPage,
  },
  {
    path: "/operator/statement",
    icon: ScrollText,
    label: (t) => t("statement", { ns: "operator" }),
    component: StatementPage,
  },
  {
    path: "/operator/service",
    icon: Settings2,
    label: (t) => t("service", { ns: "operator" }),
    component: ServicePage,
  },
];

function KeyPrompt(): ReactNode {
  const { t } = useTranslation("operator");

  async function unlock({ key = "" }: Fields): Promise<void> {
    await createClient(location.origin, key.trim())
      .request("GET", "/operator/settings")
      .catch((error: unknown) => {
        throw hasStatus(error, 401) || hasStatus(error, 403) ? new Error(t("wrongKey")) : error;
      });
    setOperatorKey(key.trim());
  }

  return (
    <SignInLayout title={t("title")}>
      <SignInForm submitLabel={t("unlock")} onSubmit={unlock}>
        <Field
          label={t("key")}
          hint={t("keyHint")}
          name="key"
          type="password"
          autoComplete="off"
          pattern="[ -~]+"
          required
          autoFocus
        />
      </SignInForm>
    </SignInLayout>
  );
}

export default function OperatorArea(): ReactNode {
  const { t } = useTranslation("operator");
  if (!useOperatorKey().key) return <KeyPrompt />;
  const lock = (
    <Button variant="ghost" onClick={() => setOperatorKey(null)}>
      <Lock />
      {t("lock")}
    </Button>
  );
  return <Area title={t("operator")} pages={OPERATOR_PAGES} actions={lock} />;
}
