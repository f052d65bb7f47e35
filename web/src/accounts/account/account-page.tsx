import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { signOut, useMe } from "../../lib/me.ts";
import { setPreferences, THEMES, usePreferences } from "../../lib/preferences.ts";
import { showError } from "../../lib/toasts.ts";
import { LanguageChoice } from "../../shell/sign-in/language-choice.tsx";
import { Button } from "../../ui/button.tsx";
import { Segments } from "../../ui/fields.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { CredentialsForm } from "./credentials-form.tsx";
import { TimezoneChoice } from "./timezone-choice.tsx";

export default function AccountPage(): ReactNode {
  const { t } = useTranslation(["account", "common"]);
  const me = useMe();
  const preferences = usePreferences();
  return (
    <>
      <Section title={t("profile")} description={t(me.email ? "profileText" : "setPasswordText")}>
        <CredentialsForm />
      </Section>
      <Section title={t("preferences")} description={t("preferencesText")}>
        <SectionRow label={t("language")}>
          <LanguageChoice />
        </SectionRow>
        <SectionRow label={t("theme")}>
          <Segments
            label={t("theme")}
            value={preferences.theme}
            options={THEMES.map((value) => ({ value, label: t(`theme_${value}`) }))}
            onChange={(theme) => setPreferences({ theme })}
          />
        </SectionRow>
      </Section>
      {me.role !== "viewer" && (
        <Section title={t("time")} description={t("timeText")}>
          <TimezoneChoice />
        </Section>
      )}
      <Section title={t("thisBrowser")} description={t(me.email ? "signOutText" : "signOutNeedsLink")}>
        <SectionRow label={`${me.tenant.name} · ${t(`common:role_${me.role}`)}`}>
          <Button onClick={() => signOut().catch(showError)}>
            <LogOut />
            {t("signOut")}
          </Button>
        </SectionRow>
      </Section>
    </>
  );
}
