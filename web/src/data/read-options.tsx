import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ReadOptions } from "../../../src/modules/data/contract/imports.ts";
import { isSubmitKey } from "../lib/keys.ts";
import { Button } from "../ui/button.tsx";
import { Field, SelectField } from "../ui/fields.tsx";

type OptionName = keyof ReadOptions;

export type ChosenOptions = Partial<Record<OptionName | "name", string>>;

interface Choosing {
  options: ChosenOptions;
  onChoose(options: ChosenOptions): void;
}

const CHOICES = {
  date_order: ["dmy", "mdy", "ymd"],
  decimal: ["point", "comma"],
  merged_numbers: ["repeat", "once"],
} as const;

const TYPED = ["encoding", "delimiter", "header_row", "text_columns", "date_columns"] as const;

/** The server writes `date_order=dmy`. A sheet's or a column's name may be anything, and ends its message. */
const SUGGESTION =
  /\b(encoding|delimiter|date_order|decimal|merged_numbers|header_row)=([\w-]+)|\b(sheet|text_columns|date_columns)=(.+)\.$/g;

export function suggestionsIn(message: string): [OptionName, string][] {
  return [...message.matchAll(SUGGESTION)].map(([, name, value, lastName, lastValue]) => [
    (name ?? lastName) as OptionName,
    value ?? lastValue ?? "",
  ]);
}

/** A button for each option that a refusal or a note names. */
export function Suggestions({ message, options, onChoose }: Choosing & { message: string }): ReactNode {
  const { t } = useTranslation("data");
  return suggestionsIn(message)
    .filter(([name, value]) => options[name] !== value)
    .map(([name, value]) => {
      const choice = Object.values(CHOICES)
        .flat()
        .find((each) => name in CHOICES && each === value);
      const earlier = name.endsWith("_columns") && options[name] ? `${options[name]},` : "";
      return (
        <Button
          key={name + value}
          className="max-w-full"
          onClick={() => onChoose({ [name]: earlier + value })}
        >
          <span className="truncate">
            {choice ? t(`choice_${choice}`) : t("suggestion", { option: t(`option_${name}`), value })}
          </span>
        </Button>
      );
    });
}

interface OptionFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  onCommit(value: string): void;
}

/** Each change reads the whole file again, so it counts only once it is finished. */
export function OptionField({ value, onCommit, ...field }: OptionFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  function commit(): void {
    if (typed !== undefined) onCommit(typed.trim());
    setTyped(undefined);
  }
  return (
    <Field
      {...field}
      value={typed ?? value}
      spellCheck={false}
      autoCapitalize="off"
      onChange={(event) => setTyped(event.target.value)}
      onBlur={commit}
      onKeyDown={(event) => isSubmitKey(event) && commit()}
    />
  );
}

export function ReadOptionFields({ options, onChoose }: Choosing): ReactNode {
  const { t } = useTranslation("data");
  return (
    <div className="mt-2 grid grid-cols-2 gap-3 md:grid-cols-3">
      {(["date_order", "decimal", "merged_numbers"] as const).map((name) => (
        <SelectField
          key={name}
          label={t(`option_${name}`)}
          value={options[name] ?? ""}
          onChange={(event) => onChoose({ [name]: event.target.value })}
          options={[
            { value: "", label: t("automatic") },
            ...CHOICES[name].map((value) => ({ value, label: t(`choice_${value}`) })),
          ]}
        />
      ))}
      {TYPED.map((name) => (
        <OptionField
          key={name}
          label={t(`option_${name}`)}
          placeholder={t("automatic")}
          value={options[name] ?? ""}
          onCommit={(value) => onChoose({ [name]: value })}
        />
      ))}
    </div>
  );
}
