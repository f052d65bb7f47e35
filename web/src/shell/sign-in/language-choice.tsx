import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { LANGUAGES, setPreferences, usePreferences } from "../../lib/preferences.ts";
import { Segments } from "../../ui/fields.tsx";

export function LanguageChoice(): ReactNode {
  const { t } = useTranslation(["signIn", "common"]);
  return (
    <Segments
      label={t("language")}
      value={usePreferences().language}
      options={LANGUAGES}
      onChange={(language) => setPreferences({ language })}
    />
  );
}
