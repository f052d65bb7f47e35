import { clsx } from "clsx";
import { Search } from "lucide-react";
import { RadioGroup } from "radix-ui";
import { type ComponentProps, type ReactNode, useId } from "react";

interface FieldProps extends ComponentProps<"input"> {
  label: string;
  hint?: string;
}

export function Field({ label, hint, ...input }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="grid gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <input id={id} aria-describedby={hint && `${id}-hint`} className="field" {...input} />
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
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
