import type { SubmitEvent } from "react";

/** An `onSubmit` handler that passes on the form's text fields by name. */
export function onFields(
  handle: (fields: Record<string, string | undefined>) => void,
): (event: SubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)];
    handle(Object.fromEntries(entries.map(([name, value]) => [name, String(value)])));
  };
}
