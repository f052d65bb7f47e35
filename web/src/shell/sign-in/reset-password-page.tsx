import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../lib/api.ts";
import type { Fields } from "../../lib/forms.ts";
import { useLinkToken } from "../../lib/navigation.ts";
import { Notice } from "../../ui/notice.tsx";
import { NewPasswordField } from "./account-fields.tsx";
import { OtherPage, SignInForm, SignInLayout } from "./layout.tsx";

export default function ResetPasswordPage(): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  const token = useLinkToken();
  const [account, setAccount] = useState<{ email: string }>();
  const reset = ({ password = "" }: Fields): Promise<void> =>
    api.request("POST", "/auth/reset-password", { body: { token, password } }).then(setAccount);
  return (
    <SignInLayout title={t("resetTitle")}>
      {account ? (
        <Notice>{t("resetDone", account)}</Notice>
      ) : (
        <SignInForm submitLabel={t("resetPassword")} onSubmit={reset}>
          <NewPasswordField label={t("newPassword")} autoFocus />
        </SignInForm>
      )}
      <OtherPage href="/sign-in">{t("signIn")}</OtherPage>
    </SignInLayout>
  );
}
