import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { dialectOf } from "../../../src/modules/services/contract/databases.ts";
import type { AuthForm, AuthType, NewAuth, Preset } from "../../../src/modules/services/contract/services.ts";
import type { Fields } from "../lib/forms.ts";
import { Disclosure } from "../ui/disclosure.tsx";
import { Field, SelectField } from "../ui/fields.tsx";
import { INTEGRATIONS, isDatabase, PRESETS } from "./integrations.ts";
import { ViaField } from "./via-field.tsx";

export const AUTH_TYPES: AuthType[] = ["none", "bearer", "token", "basic", "header", "login"];

const LOGIN_FIELDS = ["username_field", "password_field", "token_field"] as const;

const ACCEPTS = {
  header: "headerAccepts",
  login_path: "pathAccepts",
  username_field: "fieldNameAccepts",
  password_field: "fieldNameAccepts",
  token_field: "fieldNameAccepts",
} as const;

export const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false } as const;

/** With no type, the server works it out from the secret. With no secret either, nothing is said of auth. */
export function authIn(fields: Fields): NewAuth | undefined {
  const names = ["type", "secret", "header", "username", "login_path", ...LOGIN_FIELDS];
  const given = names.filter((name) => fields[name]).map((name) => [name, fields[name]]);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

interface AddressFieldsProps {
  preset: Preset | null | undefined;
  url: string;
  via?: string | null;
}

export function AddressFields({ preset, url, via }: AddressFieldsProps): ReactNode {
  const { t } = useTranslation(["integrations", "services", "errors"]);
  const { example = "https://api.example.com", isHosted = false } = preset ? INTEGRATIONS[preset] : {};
  const initial = url || (isHosted ? example : "");
  const [typed, setTyped] = useState(initial);
  let hint = isDatabase(preset) ? t("address_database") : undefined;
  if (preset === "kubernetes" || preset === "github") hint = t(`address_${preset}`);
  const form = isDatabase(preset) ? t("databaseAccepts", { example }) : t("errors:accepts_baseUrl");
  return (
    <>
      <Field
        label={t("services:url")}
        name="url"
        hint={hint}
        // A database's URL can be refused for many reasons, and the server's own is shown unless this stands in for it.
        accepts={dialectOf(typed) ? undefined : form}
        type="url"
        placeholder={example}
        defaultValue={initial}
        onChange={(event) => setTyped(event.target.value)}
        required
        {...VERBATIM}
      />
      {(via || !isHosted || typed !== example) && <ViaField initial={via} />}
    </>
  );
}

function SecretField(props: { isPassword: boolean; hint: string; required: boolean }): ReactNode {
  const { t } = useTranslation("services");
  return (
    <Field
      label={t(props.isPassword ? "password" : "token")}
      hint={props.hint}
      name="secret"
      accepts={t("accepts_secret", { ns: "errors" })}
      type="password"
      autoComplete="new-password"
      required={props.required}
    />
  );
}

/** Only what this system signs in with, and where to get it. */
export function CredentialFields({ preset }: { preset: Preset }): ReactNode {
  const { t } = useTranslation("integrations");
  const { credential } = INTEGRATIONS[preset];
  const hint = t(`credential_${preset}`);
  if (Array.isArray(credential)) return <AuthFields types={credential} hint={hint} />;
  // A database may trust its network, and then has no password.
  return <SecretField isPassword={credential === "password"} hint={hint} required={credential === "token"} />;
}

interface AuthFieldsProps {
  initial?: Partial<AuthForm>;
  /** The only ones to offer, the most usual first. By default all are, and the server can work it out. */
  types?: AuthType[];
  hint?: string;
}

export function AuthFields({ initial = {}, types, hint }: AuthFieldsProps): ReactNode {
  const { t } = useTranslation("services");
  const [type, setType] = useState<string>(initial.type ?? types?.[0] ?? "");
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
        hint={hint}
        value={type}
        onChange={(event) => setType(event.target.value)}
        options={[
          ...(types ? [] : [{ value: "", label: t("detect") }]),
          ...(types ?? AUTH_TYPES).map((value) => ({ value, label: t(`auth_${value}`) })),
        ]}
      />
      {type === "header" && text("header", "X-API-Key")}
      {type === "login" && text("login_path", "/api/login")}
      {hasPassword && text("username")}
      {type !== "none" && (
        <SecretField
          isPassword={hasPassword}
          hint={t(type ? "secretHint" : "optionalSecretHint")}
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
  const products = PRESETS.filter((value) => !isDatabase(value)).map((value) => ({
    value,
    label: INTEGRATIONS[value].title,
  }));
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
