import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Days, dayOf, PERIODS } from "../lib/period.ts";
import { Field, SelectField } from "./fields.tsx";

type Preset = keyof typeof PERIODS;

const PRESETS = Object.keys(PERIODS) as Preset[];

/** A year that is half typed reads as 0002, and is no period to ask for. */
const EARLIEST = "2020-01-01";

const isPreset = (name: Preset, { from, to }: Days): boolean =>
  PERIODS[name]().from === from && PERIODS[name]().to === to;

interface PeriodFieldsProps {
  days: Days;
  onChange(days: Days): void;
}

/** Three fields for the caller's grid: a preset, and the two days, which are shown once Custom is chosen. */
export function PeriodFields({ days, onChange }: PeriodFieldsProps): ReactNode {
  const { t } = useTranslation();
  const [preset, setPreset] = useState<string>(
    () => PRESETS.find((name) => isPreset(name, days)) ?? "custom",
  );

  function choosePreset(name: string): void {
    setPreset(name);
    if (name in PERIODS) onChange(PERIODS[name as Preset]());
  }

  const dayField = (end: keyof Days, limits: { min: string; max: string }): ReactNode => (
    <Field
      label={t(end)}
      type="date"
      required
      {...limits}
      defaultValue={days[end]}
      onChange={({ target }) => target.validity.valid && onChange({ ...days, [end]: target.value })}
      className="field invalid:border-danger"
    />
  );

  return (
    <>
      <SelectField
        label={t("period")}
        value={preset}
        onChange={({ target }) => choosePreset(target.value)}
        options={[...PRESETS, "custom" as const].map((value) => ({ value, label: t(`period_${value}`) }))}
      />
      {preset === "custom" && dayField("from", { min: EARLIEST, max: days.to })}
      {preset === "custom" && dayField("to", { min: days.from, max: dayOf(Date.now()) })}
    </>
  );
}
