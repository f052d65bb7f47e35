import type { ReactNode } from "react";
import { CopyButton } from "./copy-button.tsx";
import { Field } from "./fields.tsx";

/** A key or link that the server gives out only once. */
export function Secret({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <div className="grid grid-cols-[1fr_auto] items-end gap-1 *:last:mb-0.5">
      <Field
        label={label}
        value={value}
        readOnly
        onFocus={({ target }) => target.select()}
        className="field font-mono"
      />
      <CopyButton text={value} />
    </div>
  );
}
