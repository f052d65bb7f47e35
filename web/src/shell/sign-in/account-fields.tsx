import type { UseQueryResult } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { SignInOptions } from "../../../../src/shared/tenants.ts";
import { apiUrl } from "../../lib/api.ts";
import type { Fields } from "../../lib/forms.ts";
import { useGet } from "../../lib/queries.ts";
import { LINK_BUTTON } from "../../ui/button.tsx";
import { Field } from "../../ui/fields.tsx";

export const MIN_PASSWORD_CHARS = 10;

export const useSignInOptions = (): UseQueryResult<SignInOptions> => useGet("/auth/options");

export function NameField(input: ComponentProps<"input">): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  return <Field label={t("name")} name="name" autoComplete="name" maxLength={200} {...input} />;
}

export function EmailField(input: ComponentProps<"input">): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  return <Field label={t("email")} name="email" type="email" autoComplete="username" required {...input} />;
}

export function PasswordField(): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  return (
    <Field label={t("password")} name="password" type="password" autoComplete="current-password" required />
  );
}

export function NewPasswordField(input: Partial<ComponentProps<typeof Field>>): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  return (
    <Field
      label={t("password")}
      hint={t("passwordHint", { min: MIN_PASSWORD_CHARS })}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={MIN_PASSWORD_CHARS}
      maxLength={128}
      required
      {...input}
    />
  );
}

/** What those three fields send. */
export const accountOf = ({
  name,
  email = "",
  password = "",
}: Fields): { name?: string; email: string; password: string } => ({
  name: name?.trim() || undefined,
  email,
  password,
});

export function SingleSignOn({ invitation }: { invitation?: string }): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  const name = useSignInOptions().data?.sso;
  return (
    name && (
      <a href={apiUrl("GET", "/auth/sso", { query: { invitation } })} className={LINK_BUTTON}>
        {t("continueWith", { name })}
      </a>
    )
  );
}
