import type { SubmitEvent } from "react";

export type Fields = Record<string, string | undefined>;

/** An `onSubmit` handler that passes on the form's text fields by name. */
export function onFields(handle: (fields: Fields) => void): (event: SubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)];
    handle(Object.fromEntries(entries.map(([name, value]) => [name, String(value)])));
  };
}

/** A select's value, typed as one of its options. */
export const oneOf = <Option extends string>(
  options: readonly Option[],
  value: string | undefined,
): Option | undefined => options.find((option) => option === value);
