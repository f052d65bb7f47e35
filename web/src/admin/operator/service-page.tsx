import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Fields } from "../../lib/forms.ts";
import { EmailField } from "../../shell/sign-in/account-fields.tsx";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/errors.tsx";
import { CheckField, Field } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { SaveForm } from "../../ui/save-form.tsx";
import { Secret } from "../../ui/secret.tsx";
import { operator, operatorApi } from "./operator-key.ts";

function saveSettings(fields: Fields): Promise<unknown> {
  const body = {
    sign_up: "sign_up" in fields,
    starting_credits: Number(fields.starting_credits),
    top_up_url: fields.top_up_url || null,
  };
  return operator.change("PATCH", "/operator/settings", { body });
}

function Reseal(): ReactNode {
  const { t } = useTranslation("operator");
  const reseal = useMutation({ mutationFn: () => operatorApi().request("POST", "/operator/reseal") });
  const { data, error } = reseal;
  return (
    <div>
      <SectionRow label={t("masterSecret")} detail={t("resealText")}>
        <Button busy={reseal.isPending} onClick={() => reseal.mutate()}>
          {t("reseal")}
        </Button>
      </SectionRow>
      <div className="grid gap-2 px-4 pb-4 empty:hidden">
        {error && <ErrorNotice error={error} />}
        {data && <Notice>{t("resealed", { count: data.resealed })}</Notice>}
        {data && data.unreadable.length > 0 && (
          <Notice isError>{t("unreadable", { ids: data.unreadable.join(", ") })}</Notice>
        )}
      </div>
    </div>
  );
}

export function ServicePage(): ReactNode {
  const { t } = useTranslation("operator");
  const settings = useQuery(operator.getQuery("/operator/settings"));
  return (
    <>
      <Section title={t("serviceSettings")}>
        <Loaded query={settings}>
          {({ sign_up, starting_credits, top_up_url }) => (
            <SaveForm
              onSave={saveSettings}
              editing={{ path: "/operator/settings", saved: [sign_up, starting_credits, top_up_url] }}
            >
              <CheckField
                label={t("openSignUp")}
                hint={t("openSignUpHint")}
                name="sign_up"
                defaultChecked={sign_up}
              />
              <Field
                label={t("startingCredits")}
                hint={t("startingCreditsHint")}
                name="starting_credits"
                accepts={t("accepts_credits", { ns: "errors" })}
                type="number"
                min={0}
                step="any"
                required
                defaultValue={starting_credits}
              />
              <Field
                label={t("topUpUrl")}
                hint={t("topUpUrlHint")}
                name="top_up_url"
                type="url"
                maxLength={500}
                defaultValue={top_up_url ?? ""}
              />
            </SaveForm>
          )}
        </Loaded>
      </Section>
      <Section title={t("upkeep")}>
        <SectionRow label={t("passwordReset")} detail={t("passwordResetText")}>
          <DialogButton
            title={t("makeResetLink")}
            description={t("makeResetLinkText")}
            submitLabel={t("createLink")}
            onSubmit={({ email = "", user_id }) =>
              operatorApi().request("POST", "/operator/password-resets", {
                body: { email, user_id: user_id?.trim() || undefined },
              })
            }
            showResult={({ url }) => <Secret label={t("resetLink")} value={url} />}
          >
            <EmailField autoComplete="off" />
            <Field label={t("userId")} hint={t("userIdHint")} name="user_id" autoComplete="off" />
          </DialogButton>
        </SectionRow>
        <Reseal />
      </Section>
    </>
  );
}
