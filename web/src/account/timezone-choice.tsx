import type { ReactNode } from "react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Me } from "../../../src/api/tenants.ts";
import { api } from "../lib/api.ts";
import { timezoneOptions } from "../lib/timezones.ts";
import { SelectField } from "../ui/fields.tsx";
import { SaveForm } from "../ui/save-form.tsx";
import { setMe, useMe } from "./me.ts";

export function TimezoneChoice(): ReactNode {
  const { t } = useTranslation("account");
  const saved = useMe().timezone ?? "UTC";
  const [timezone, setTimezone] = useState(saved);
  const save = async (): Promise<void> => setMe(await api.json<Me>("PATCH", "/me", { body: { timezone } }));
  return (
    <SaveForm onSave={save}>
      <SelectField
        label={t("timezone")}
        value={timezone}
        options={timezoneOptions(saved)}
        onChange={({ target }) => setTimezone(target.value)}
      />
    </SaveForm>
  );
}
