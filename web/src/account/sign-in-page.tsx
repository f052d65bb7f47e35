import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import type { Me } from "../../../src/api/tenants.ts";
import { api, describeError, hasStatus } from "../lib/api.ts";
import { onFields } from "../lib/forms.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/fields.tsx";
import { Logo } from "../ui/logo.tsx";
import { Notice } from "../ui/states.tsx";
import { LanguageChoice } from "./language-choice.tsx";
import { setMe } from "./me.ts";

export function SignInPage(): ReactNode {
  const { t } = useTranslation(["account", "common"]);
  const [search] = useSearchParams();
  const signIn = useMutation({
    mutationFn: (body: object) => api.json<Me>("POST", "/auth/sign-in", { body }),
    onSuccess: setMe,
  });
  const { error } = signIn;
  useEffect(() => {
    document.title = t("signInTitle");
  }, [t]);

  return (
    <div className="flex flex-1 flex-col items-center overflow-y-auto bg-panel p-4">
      <div className="my-auto grid w-full max-w-sm gap-6 py-8">
        <div className="grid justify-items-center gap-4">
          <Logo size={44} />
          <h1 className="font-semibold text-xl tracking-tight">{t("signInTitle")}</h1>
        </div>
        <form
          onSubmit={onFields(signIn.mutate)}
          className="grid gap-4 rounded-2xl border bg-page p-6 shadow-xs"
        >
          {signIn.isIdle && search.get("error") === "link" && <Notice isError>{t("linkSpent")}</Notice>}
          {error && (
            <Notice isError>{hasStatus(error, 401) ? t("wrongCredentials") : describeError(error)}</Notice>
          )}
          <Field label={t("email")} name="email" type="email" autoComplete="username" required autoFocus />
          <Field
            label={t("password")}
            name="password"
            type="password"
            autoComplete="current-password"
            required
          />
          <Button type="submit" variant="primary" busy={signIn.isPending}>
            {t("signIn")}
          </Button>
        </form>
        <p className="text-center text-muted leading-6">
          {t("linkHint")}
          <code className="mx-auto mt-1 block w-fit rounded-md bg-wash px-2 text-[13px] text-ink">
            signalbox login --link
          </code>
          <span className="mt-1 block text-xs">{t("linkInCheckout")}</span>
        </p>
      </div>
      <div className="flex items-center gap-5">
        <LanguageChoice />
        <Link href="/api" className="text-muted hover:text-ink">
          {t("common:apiReference")}
        </Link>
      </div>
    </div>
  );
}
