import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { AuthForm, AuthType, NewAuth, Preset } from "../../../src/modules/services/contract/services.ts";
import type { Fields } from "../lib/forms.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { Field, SelectField } from "../ui/fields.tsx";

export const AUTH_TYPES: AuthType[] = ["none", "bearer", "token", "basic", "header", "login"];

export const PRESETS: Record<Preset, string> = {
  alertmanager: "Alertmanager",
  kubernetes: "Kubernetes",
  github: "GitHub",
  postgres: "PostgreSQL",
  mysql: "MySQL",
  netbox: "NetBox",
  gitea: "Gitea",
  influxdb: "InfluxDB",
  prometheus: "Prometheus",
};

const isPreset = (name: string): name is Preset => Object.hasOwn(PRESETS, name);

export const presetIn = ({ preset = "" }: Fields): Preset | undefined =>
  isPreset(preset) ? preset : undefined;

const LOGIN_FIELDS = ["username_field", "password_field", "token_field"] as const;

const ACCEPTS = {
  header: "headerAccepts",
  login_path: "pathAccepts",
  username_field: "fieldNameAccepts",
  password_field: "fieldNameAccepts",
  token_field: "fieldNameAccepts",
} as const;

export const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false } as const;

/** With no type, the server works it out from the secret. With no secret either, there is no auth. */
export function authIn(fields: Fields): NewAuth {
  const names = ["type", "secret", "header", "username", "login_path", ...LOGIN_FIELDS];
  const given = names.filter((name) => fields[name]).map((name) => [name, fields[name]]);
  return given.length > 0 ? Object.fromEntries(given) : { type: "none" };
}

export function AuthFields({ initial = {} }: { initial?: Partial<AuthForm> }): ReactNode {
  const { t } = useTranslation("services");
  const [type, setType] = useState<string>(initial.type ?? "");
  const hasPassword = type === "basic" || type === "login";
  const text = (name: Exclude<keyof AuthForm, "type">, placeholder?: string, required = true): ReactNode => (
    <Field
      key={name}
      label={t(name)}
      accepts={name === "username" ? undefined : t(ACCEPTS[name])}
      defaultValue={initial[name]}
      {...{ name, placeholder, required }}
      {...VERBATIM}
    />
  );
  return (
    <>
      <SelectField
        label={t("auth")}
        name="type"
        value={type}
        onChange={(event) => setType(event.target.value)}
        options={[
          { value: "", label: t("detect") },
          ...AUTH_TYPES.map((value) => ({ value, label: t(`auth_${value}`) })),
        ]}
      />
      {type === "header" && text("header", "X-API-Key")}
      {type === "login" && text("login_path", "/api/login")}
      {hasPassword && text("username")}
      {type !== "none" && (
        <Field
          label={t(hasPassword ? "password" : "token")}
          hint={t(type ? "secretHint" : "optionalSecretHint")}
          name="secret"
          accepts={t("accepts_secret", { ns: "errors" })}
          type="password"
          autoComplete="new-password"
          required={type !== ""}
        />
      )}
      {type === "login" && (
        <Disclosure
          summary={t("loginFields")}
          summaryClassName="text-muted"
          suggestOpen={LOGIN_FIELDS.some((name) => initial[name])}
        >
          <div className="mt-2 grid gap-4">{LOGIN_FIELDS.map((name) => text(name, undefined, false))}</div>
        </Disclosure>
      )}
    </>
  );
}

export function PresetField({ initial, blank }: { initial?: Preset | null; blank: string }): ReactNode {
  const { t } = useTranslation("services");
  const products = Object.entries(PRESETS).map(([value, label]) => ({ value, label }));
  return (
    <SelectField
      label={t("preset")}
      name="preset"
      defaultValue={initial ?? ""}
      options={[{ value: "", label: blank }, ...products]}
    />
  );
}

interface DescriptionFieldProps {
  required?: boolean;
  onChoose(file: File | undefined): void;
}

export function DescriptionField({ required, onChoose }: DescriptionFieldProps): ReactNode {
  const { t } = useTranslation("services");
  return (
    <Field
      label={t("descriptionFile")}
      hint={required ? undefined : t("descriptionFileHint")}
      type="file"
      required={required}
      className="field text-muted file:mr-3 file:font-medium file:text-accent"
      onChange={(event) => onChoose(event.target.files?.[0])}
    />
  );
}
