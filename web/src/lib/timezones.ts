/** Every zone that the browser knows, with the chosen one first. */
export const timezoneOptions = (chosen: string): { value: string; label: string }[] =>
  [...new Set([chosen, "UTC", ...Intl.supportedValuesOf("timeZone")])].map((value) => ({
    value,
    label: value,
  }));
