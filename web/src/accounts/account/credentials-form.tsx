import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../lib/api.ts";
import type { Fields } from "../../lib/forms.ts";
import { setMe, useMe } from "../../lib/me.ts";
import {
  accountOf,
  EmailField,
  MIN_PASSWORD_CHARS,
  NameField,
  NewPasswordField,
} from "../../shell/sign-in/account-fields.tsx";
import { Field } from "../../ui/fields.tsx";
import { SaveForm } from "../../ui/save-form.tsx";

async function save(fields: Fields): Promise<void> {
  const { password, current_password } = fields;
  const body = {
    ...accountOf(fields),
    password: password || undefined,
    current_password: current_password || undefined,
  };
  setMe(await api.request("PUT", "/me/credentials", { body }));
}

export function CredentialsForm(): ReactNode {
  const { t } = useTranslation(["account", "signIn"]);
  const me = useMe();
  return (
    <SaveForm onSave={save} editing={{ path: "/me", saved: [me.name, me.email] }}>
      <div className="grid gap-4 sm:grid-cols-2">
        <NameField defaultValue={me.name ?? ""} />
        <EmailField defaultValue={me.email ?? ""} />
        {me.email !== null && (
          <Field
            label={t("currentPassword")}
            hint={
              me.signed_in_by === "link"
                ? undefined
                : t(me.signed_in_by === "sso" ? "ifYouHaveOne" : "currentPasswordHint")
            }
            name="current_password"
            type="password"
            autoComplete="current-password"
            required={me.signed_in_by === "link"}
          />
        )}
        <NewPasswordField
          label={t("signIn:newPassword")}
          hint={t(me.email ? "keepPasswordHint" : "signIn:passwordHint", { min: MIN_PASSWORD_CHARS })}
          required={me.email === null}
        />
      </div>
    </SaveForm>
  );
}
