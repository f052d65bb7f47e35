import { Plus, X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../../src/shared/common.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { CheckField, Field, LinesField, SelectField } from "../../ui/fields.tsx";
import type { Columns } from "./choose.ts";
import { asColumns, listForm, namesIn, type Option, optionsIn } from "./options.ts";

/** A text option that may be longer than this gets a box of several lines. */
const LINE_CHARS = 500;

const ADD_BUTTON = "h-7! justify-self-start px-1.5! text-xs";

export interface OptionProps {
  option: Option;
  value: unknown;
  /** Null leaves the option out. */
  onChange(value: unknown): void;
  columns: Columns;
  /** A custom widget's options are named in its own words. */
  isBuiltin: boolean;
  isInvalid?: boolean;
}

function useWording({ option: { name, schema }, isBuiltin }: OptionProps) {
  const { t, i18n } = useTranslation("editor");
  const own = (key: string): string | undefined =>
    isBuiltin && i18n.exists(key, { ns: "editor" }) ? t(key as "source") : undefined;
  return {
    label: schema.title ?? own(`option_${name}`) ?? name,
    hint: isBuiltin ? own(`hint_${name}`) : schema.description,
    nameOf: (value: string | number): string => own(`value_${value}`) ?? String(value),
  };
}

function ColumnField(props: OptionProps): ReactNode {
  const { t } = useTranslation("editor");
  const { option, value, onChange, columns, isInvalid } = props;
  const { label, hint } = useWording(props);
  const names = namesIn(value);
  const set = (chosen: string[]): void => onChange(asColumns(option.schema, chosen.filter(Boolean)));
  const free = [...columns.keys()].filter((column) => !names.includes(column));
  const next = free.find(
    (column) => (columns.get(column) === "numbers") === (option.schema.column === "measure"),
  );
  const mayAdd =
    names.length > 0 && free.length > 0 && names.length < (listForm(option.schema)?.maxItems ?? Infinity);
  const choicesFor = (name: string): { value: string; label: string }[] => [
    ...(option.isRequired && names.length === 1 ? [] : [{ value: "", label: t("none") }]),
    ...(name && !columns.has(name)
      ? [{ value: name, label: columns.size > 0 ? t("missing", { name }) : name }]
      : []),
    ...[...columns.keys()]
      .filter((each) => each === name || free.includes(each))
      .map((each) => ({ value: each, label: each })),
  ];
  return (
    <div className="grid gap-1.5">
      {[...(names.length > 0 ? names : [""]).entries()].map(([at, name]) => (
        <SelectField
          key={at}
          label={at === 0 ? label : `${label} ${at + 1}`}
          hint={at === 0 ? hint : undefined}
          aria-invalid={isInvalid}
          value={name}
          options={choicesFor(name)}
          onChange={({ target }) => set(names.toSpliced(at, 1, target.value))}
        />
      ))}
      {listForm(option.schema) && mayAdd && (
        <Button
          variant="ghost"
          className={ADD_BUTTON}
          aria-label={t("addColumnTo", { label })}
          onClick={() => set([...names, next ?? free[0] ?? ""])}
        >
          <Plus />
          {t("addColumn")}
        </Button>
      )}
    </div>
  );
}

function GroupFields({ option, value, onChange, ...shared }: OptionProps): ReactNode {
  const fields = (value ?? {}) as JsonObject;
  return optionsIn(option.schema).map((inner) => (
    <OptionField
      key={inner.name}
      {...shared}
      // A group that is left out altogether needs nothing.
      option={{ ...inner, isRequired: inner.isRequired && value != null }}
      value={fields[inner.name]}
      onChange={(changed) => onChange({ ...fields, [inner.name]: changed })}
    />
  ));
}

function ListField(props: OptionProps): ReactNode {
  const { t } = useTranslation("editor");
  const { option, value, onChange } = props;
  const { label, hint } = useWording(props);
  const items: unknown[] = Array.isArray(value) ? value : [];
  const schema = option.schema.items ?? { type: "string" };
  const Item = schema.type === "object" ? GroupFields : OptionField;
  return (
    <fieldset className="grid min-w-0 gap-1.5">
      <legend className="mb-1.5 font-medium">{label}</legend>
      {hint && <p className="-mt-1 text-muted text-xs">{hint}</p>}
      {[...items.entries()].map(([at, item]) => (
        <div key={at} className="flex items-start gap-1 rounded-lg border py-2 pr-1 pl-2.5 text-[13px]">
          <div className="grid min-w-0 flex-1 grid-cols-[repeat(auto-fit,minmax(6.5rem,1fr))] items-center gap-2">
            <Item
              {...props}
              option={{ name: "item", schema: { title: `${label} ${at + 1}`, ...schema }, isRequired: true }}
              value={item}
              onChange={(changed) => onChange(items.with(at, changed))}
            />
          </div>
          <IconButton
            icon={X}
            label={t("removeFrom", { label, number: at + 1 })}
            onClick={() => onChange(items.length > 1 || option.isRequired ? items.toSpliced(at, 1) : null)}
          />
        </div>
      ))}
      {items.length < (option.schema.maxItems ?? Infinity) && (
        <Button
          variant="ghost"
          className={ADD_BUTTON}
          aria-label={t("addTo", { label })}
          onClick={() => onChange([...items, schema.type === "object" ? {} : null])}
        >
          <Plus />
          {t("addItem")}
        </Button>
      )}
    </fieldset>
  );
}

/** The control for one option, chosen by its schema. */
export function OptionField(props: OptionProps): ReactNode {
  const { t } = useTranslation("editor");
  const listId = useId();
  const { option, value, onChange, isInvalid } = props;
  const { schema, isRequired } = option;
  const { nameOf, ...caption } = useWording(props);
  const text = String(value ?? "");
  const shared = { ...caption, required: isRequired, value: text, "aria-invalid": isInvalid };

  if (schema.column) return <ColumnField {...props} />;
  if (schema.type === "array") return <ListField {...props} />;
  if (schema.type === "object")
    return (
      <fieldset className="grid min-w-0 gap-3 rounded-lg border p-2.5">
        <legend className="px-1 font-medium">{caption.label}</legend>
        <GroupFields {...props} />
      </fieldset>
    );
  if (schema.type === "boolean")
    return (
      <CheckField
        {...caption}
        checked={Boolean(value ?? schema.default)}
        onChange={({ target }) => onChange(target.checked || (isRequired || schema.default ? false : null))}
      />
    );
  if (schema.enum) {
    const choices = schema.enum.map((choice) => ({ value: String(choice), label: nameOf(choice) }));
    const blank = { value: "", label: t(option.name === "aggregate" ? "none" : "usual") };
    return (
      <SelectField
        {...shared}
        options={isRequired && text ? choices : [blank, ...choices]}
        onChange={({ target }) =>
          onChange(schema.enum?.find((each) => String(each) === target.value) ?? null)
        }
      />
    );
  }
  const placeholder = String(schema.default ?? "");
  if (schema.type === "number" || schema.type === "integer")
    return (
      <Field
        {...shared}
        type="number"
        step={schema.type === "number" ? "any" : 1}
        min={schema.minimum}
        max={schema.maximum}
        placeholder={placeholder}
        onChange={({ target }) => onChange(target.value === "" ? null : Number(target.value))}
      />
    );
  const typed = {
    ...shared,
    placeholder,
    required: false,
    maxLength: schema.maxLength,
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(target.value || (isRequired ? "" : null)),
  };
  if ((schema.maxLength ?? 0) > LINE_CHARS || text.includes("\n")) return <LinesField {...typed} rows={8} />;
  return (
    <>
      <Field {...typed} list={schema.examples && listId} autoComplete="off" />
      {schema.examples && (
        <datalist id={listId}>
          {schema.examples.map((example) => (
            <option key={example} value={example} />
          ))}
        </datalist>
      )}
    </>
  );
}
