import { t } from "i18next";
import { Copy, Pencil, Plus, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Check, Profile } from "../../../../src/modules/network/contract/health-profiles.ts";
import { setControl } from "../../lib/form-controls.ts";
import type { Fields } from "../../lib/forms.ts";
import { oneOf } from "../../lib/forms.ts";
import { change, refreshUnder } from "../../lib/queries.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Field, LinesField, SelectField } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";

const SEVERITIES = ["critical", "warning", "info"] as const;
const BLANK: Check = { name: "", severity: "warning", sql: "" };
const WEEK_HOURS = 168;

function CheckFields({ checks }: { checks: Check[] }): ReactNode {
  const { t } = useTranslation("health");
  const [keys, setKeys] = useState([...checks.keys()].join());
  const list = useRef<HTMLInputElement>(null);
  const rows = keys.split(",").map((key) => [Number(key), checks[Number(key)] ?? BLANK] as const);
  // The list of rows is a hidden field, so that the form's draft keeps it along with what was typed in them.
  const setRows = (next: number[]): unknown => list.current && setControl(list.current, next.join());
  const shown = rows.map(([key]) => key);
  const add = (): unknown => setRows([...shown, Math.max(checks.length - 1, ...shown) + 1]);
  return (
    <>
      <input ref={list} hidden name="rows" value={keys} onChange={({ target }) => setKeys(target.value)} />
      {rows.map(([key, check]) => (
        <fieldset key={key} className="grid gap-3 rounded-lg border p-3">
          <div className="grid grid-cols-[1fr_auto_auto] items-end gap-2">
            <Field label={t("checkName")} name={`name-${key}`} defaultValue={check.name} required />
            <SelectField
              label={t("severity")}
              name={`severity-${key}`}
              defaultValue={check.severity}
              options={SEVERITIES.map((value) => ({ value, label: t(`severity_${value}`) }))}
            />
            <IconButton
              icon={X}
              label={t("removeCheck")}
              disabled={rows.length === 1}
              onClick={() => setRows(shown.filter((other) => other !== key))}
            />
          </div>
          <LinesField label="SQL" hint={t("sqlHint")} name={`sql-${key}`} defaultValue={check.sql} required />
          <input type="hidden" name={`devices-${key}`} value={check.devices_sql ?? ""} />
        </fieldset>
      ))}
      <Button className="justify-self-start" onClick={add}>
        <Plus />
        {t("addCheck")}
      </Button>
    </>
  );
}

async function save(fields: Fields, isNew: boolean): Promise<void> {
  const checks = Object.keys(fields)
    .flatMap((name) => /^sql-(\d+)$/.exec(name)?.[1] ?? [])
    .map((key) => ({
      name: fields[`name-${key}`] ?? "",
      severity: oneOf(SEVERITIES, fields[`severity-${key}`]) ?? BLANK.severity,
      sql: fields[`sql-${key}`] ?? "",
      devices_sql: fields[`devices-${key}`] || undefined,
    }));
  if (new Set(checks.map(({ name }) => name.trim())).size < checks.length)
    throw new Error(t("sameCheckName", { ns: "health" }));
  const body = { description: fields.description, max_age_hours: Number(fields.age), checks };
  await change("PUT", "/health-profiles/{profile}", {
    params: { profile: fields.profile ?? "" },
    query: { replace: !isNew },
    body,
  });
  await refreshUnder("/health-profiles");
}

/** Writes a new profile, edits one of the team's, or copies one that is built in. */
export function ProfileEditor({ profile }: { profile?: Profile }): ReactNode {
  const { t } = useTranslation(["health", "common"]);
  const isNew = profile?.builtin ?? true;
  const draftName = `/health-profiles/${profile?.name ?? ""}`;
  return (
    <DialogButton
      title={profile ? t(isNew ? "copy" : "edit", { name: profile.name }) : t("newProfile")}
      icon={profile && (isNew ? Copy : Pencil)}
      description={t("editorText")}
      submitLabel={t("common:save")}
      onSubmit={(fields) => save(fields, isNew)}
      draftName={draftName}
      editing={isNew ? undefined : { path: "/health-profiles", saved: profile }}
    >
      <Field
        label={t("name")}
        name="profile"
        accepts={t("accepts_name", { ns: "errors" })}
        maxLength={64}
        defaultValue={isNew ? "" : profile?.name}
        readOnly={!isNew}
        required
      />
      <Field label={t("description")} name="description" defaultValue={profile?.description} />
      <Field
        label={t("maxAge")}
        name="age"
        type="number"
        step="any"
        defaultValue={profile?.max_age_hours ?? WEEK_HOURS}
      />
      <CheckFields checks={profile?.checks ?? [BLANK]} />
    </DialogButton>
  );
}
