import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../lib/api.ts";
import { setMe, useMe } from "../../lib/me.ts";
import { timezoneOptions } from "../../lib/timezones.ts";
import { showError } from "../../lib/toasts.ts";
import { SelectField } from "../../ui/fields.tsx";

export function TimezoneChoice(): ReactNode {
  const { t } = useTranslation("account");
  const saved = useMe().timezone ?? "UTC";
  const change = useMutation({
    mutationFn: (timezone: string) => api.request("PATCH", "/me", { body: { timezone } }),
    // The arrow keys choose one zone after another, and the last must be the one that stays.
    scope: { id: "timezone" },
    onSuccess: setMe,
    onError: (error) => showError(error),
  });
  return (
    <div className="p-4">
      <SelectField
        label={t("timezone")}
        value={change.isPending ? change.variables : saved}
        options={timezoneOptions(saved)}
        onChange={({ target }) => change.mutate(target.value)}
      />
    </div>
  );
}
