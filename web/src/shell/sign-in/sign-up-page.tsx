import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../lib/api.ts";
import type { Fields } from "../../lib/forms.ts";
import { setMe } from "../../lib/me.ts";
import { CheckField, Field } from "../../ui/fields.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import {
  accountOf,
  EmailField,
  NameField,
  NewPasswordField,
  SingleSignOn,
  useSignInOptions,
} from "./account-fields.tsx";
import { OtherPage, SignInForm, SignInLayout } from "./layout.tsx";

async function signUp(fields: Fields): Promise<void> {
  const body = {
    ...accountOf(fields),
    tenant_name: fields.tenant_name ?? "",
    sample_data: "sample_data" in fields,
  };
  setMe(await api.request("POST", "/auth/sign-up", { body }));
}

export default function SignUpPage(): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  const options = useSignInOptions();
  return (
    <SignInLayout title={t("signUpTitle")}>
      <Loaded query={options}>
        {({ sign_up }) =>
          sign_up ? (
            <SignInForm submitLabel={t("signUp")} onSubmit={signUp} others={<SingleSignOn />}>
              <Field
                label={t("common:teamName")}
                name="tenant_name"
                autoComplete="organization"
                maxLength={200}
                required
                autoFocus
              />
              <NameField />
              <EmailField />
              <NewPasswordField />
              <CheckField
                label={t("common:loadSample")}
                hint={t("common:sampleText")}
                name="sample_data"
                defaultChecked
              />
            </SignInForm>
          ) : (
            <Notice>{t("signUpClosed")}</Notice>
          )
        }
      </Loaded>
      <OtherPage question={t("haveAccount")} href="/sign-in">
        {t("signIn")}
      </OtherPage>
    </SignInLayout>
  );
}
