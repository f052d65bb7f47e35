import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { api } from "../../lib/api.ts";
import { setMe } from "../../lib/me.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { EmailField, PasswordField, SingleSignOn, useSignInOptions } from "./account-fields.tsx";
import { OtherPage, SignInForm, SignInLayout } from "./layout.tsx";

/** Why the server may send a browser back here. */
const PROBLEMS = ["link", "sso", "sso_no_team", "sso_invitation"] as const;

export function SignInPage(): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  const [search] = useSearchParams();
  const problem = PROBLEMS.find((known) => known === search.get("error"));
  const options = useSignInOptions().data;
  return (
    <SignInLayout title={t("signInTitle")}>
      <SignInForm
        submitLabel={t("signIn")}
        onSubmit={({ email = "", password = "" }) =>
          api.request("POST", "/auth/sign-in", { body: { email, password } }).then(setMe)
        }
        problem={problem && t(`problem_${problem}`)}
        others={<SingleSignOn />}
      >
        <EmailField autoFocus />
        <PasswordField />
      </SignInForm>
      {options?.sign_up && (
        <OtherPage question={t("newHere")} href="/sign-up">
          {t("signUpTitle")}
        </OtherPage>
      )}
      {options?.sign_up === false && (
        <p className="text-center text-muted">
          {t("newHere")} {t("signUpClosed")}
        </p>
      )}
      <div className="text-muted">
        <Disclosure summary={t("noPassword")} summaryClassName="mx-auto" suggestOpen={problem === "link"}>
          <p className="text-center leading-6">
            {t("linkHint")}
            <code className="mx-auto mt-1 block w-fit rounded-md bg-wash px-2 text-[13px] text-ink">
              signalbox login --link
            </code>
            <span className="mt-1 block text-xs">{t("linkInCheckout")}</span>
          </p>
        </Disclosure>
      </div>
    </SignInLayout>
  );
}
