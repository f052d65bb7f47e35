import { clsx } from "clsx";
import { ChevronsUpDown, Search } from "lucide-react";
import { RadioGroup } from "radix-ui";
import { type ComponentProps, type ReactNode, use, useId } from "react";
import { describeIssue, issuesOf } from "../lib/errors.ts";
import { FormErrorContext, isAbout } from "./errors.tsx";

interface Caption {
  label: string;
  hint?: string;
}

interface TextCaption extends Caption {
  /** Says what the field accepts. It is shown when the server refuses the value for a pattern or a rule of its own. */
  accepts?: string;
}

type FieldProps = Caption & ComponentProps<"input">;

interface LabelledProps extends TextCaption {
  name: string | undefined;
  children(control: {
    id: string;
    "aria-invalid"?: boolean;
    "aria-describedby"?: string;
    "data-accepts"?: string;
  }): ReactNode;
}

function Labelled({ label, hint, accepts, name, children }: LabelledProps): ReactNode {
  const id = useId();
  const issue = issuesOf(use(FormErrorContext)).find((each) => isAbout(each, name));
  const describedBy = [issue && `${id}-issue`, hint && `${id}-hint`].filter(Boolean).join(" ");
  return (
    <div className="grid min-w-0 content-start gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({
        id,
        "aria-invalid": issue && true,
        "aria-describedby": describedBy || undefined,
        "data-accepts": accepts,
      })}
      {issue && (
        <p id={`${id}-issue`} className="text-danger text-xs">
          {describeIssue(issue, accepts)}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Field({ label, hint, accepts, ...input }: TextCaption & ComponentProps<"input">): ReactNode {
  return (
    <Labelled label={label} hint={hint} accepts={accepts} name={input.name}>
      {(control) => <input className="field" {...control} {...input} />}
    </Labelled>
  );
}

export function LinesField({
  label,
  hint,
  accepts,
  ...box
}: TextCaption & ComponentProps<"textarea">): ReactNode {
  return (
    <Labelled label={label} hint={hint} accepts={accepts} name={box.name}>
      {(control) => <textarea rows={3} className="field" {...control} {...box} />}
    </Labelled>
  );
}

interface SelectFieldProps extends Caption, ComponentProps<"select"> {
  options: { value: string; label: string }[];
}

export function SelectField({ label, hint, options, ...select }: SelectFieldProps): ReactNode {
  return (
    <Labelled label={label} hint={hint} name={select.name}>
      {(control) => (
        <div className="relative">
          <select className="field appearance-none truncate pr-8" {...control} {...select}>
            {options.map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </select>
          <ChevronsUpDown className="pointer-events-none absolute top-1/2 right-2.5 size-3.5 -translate-y-1/2 text-muted" />
        </div>
      )}
    </Labelled>
  );
}

/** Its field is "on" when ticked, and missing when not. */
export function CheckField({ label, hint, ...input }: FieldProps): ReactNode {
  return (
    <label className="flex items-start gap-2.5">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-action" {...input} />
      <span>
        <span className="block font-medium">{label}</span>
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}

export function SearchField({ label, className, ...input }: Omit<FieldProps, "hint">): ReactNode {
  return (
    <div className={clsx("relative", className)}>
      <Search className="pointer-events-none absolute top-2.5 left-2.5 text-muted" />
      <input type="search" aria-label={label} placeholder={label} className="field h-9 pl-9" {...input} />
    </div>
  );
}

interface SegmentsProps<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange(value: Value): void;
}

/** A choice among a few options that are all in view. */
export function Segments<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SegmentsProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(chosen) => onChange(chosen as Value)}
      className="inline-flex rounded-lg bg-wash p-0.5"
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          className="rounded-md px-3 py-1.5 font-medium text-muted aria-checked:bg-thumb aria-checked:text-ink aria-checked:shadow-sm"
        >
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
