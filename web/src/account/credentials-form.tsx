import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { Me } from "../../../src/api/tenants.ts";
import { api, describeError } from "../lib/api.ts";
import { onFields } from "../lib/forms.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/fields.tsx";
import { Notice } from "../ui/states.tsx";
import { setMe, useMe } from "./me.ts";

const MIN_PASSWORD_CHARS = 10;

export function CredentialsForm(): ReactNode {
  const { t } = useTranslation(["account", "common"]);
  const me = useMe();
  const hasPassword = me.email !== null;
  const form = useRef<HTMLFormElement>(null);
  const save = useMutation({
    mutationFn: ({ name, email, password, current_password }: Record<string, string | undefined>) =>
      api.json<Me>("PUT", "/me/credentials", {
        body: {
          name: name?.trim() || undefined,
          email,
          password: password || current_password,
          current_password,
        },
      }),
    onSuccess(saved) {
      setMe(saved);
      for (const input of form.current?.querySelectorAll<HTMLInputElement>("[type=password]") ?? [])
        input.value = "";
    },
  });

  return (
    <form ref={form} onSubmit={onFields(save.mutate)} className="grid gap-4 p-4">
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <Field
          label={t("name")}
          name="name"
          autoComplete="name"
          maxLength={200}
          defaultValue={me.name ?? ""}
        />
        <Field
          label={t("email")}
          name="email"
          type="email"
          autoComplete="username"
          required
          defaultValue={me.email ?? ""}
        />
        {hasPassword && (
          <Field
            label={t("currentPassword")}
            name="current_password"
            type="password"
            autoComplete="current-password"
            required
          />
        )}
        <Field
          label={t("newPassword")}
          hint={t(hasPassword ? "keepPasswordHint" : "passwordHint", { min: MIN_PASSWORD_CHARS })}
          name="password"
          type="password"
          autoComplete="new-password"
          minLength={MIN_PASSWORD_CHARS}
          required={!hasPassword}
        />
      </div>
      {save.error && <Notice isError>{describeError(save.error)}</Notice>}
      <div className="flex items-center justify-end gap-3">
        <span role="status" className="text-good">
          {save.isSuccess && t("saved")}
        </span>
        <Button type="submit" variant="primary" busy={save.isPending}>
          {t("common:save")}
        </Button>
      </div>
    </form>
  );
}
