import { formatFields } from "./table.ts";

/** Exact to the millionth, and never with an exponent. */
export const decimal = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 6 });

export const credits = (amount: number): string => `${decimal(amount)} credit${amount === 1 ? "" : "s"}`;

/** Rounds dollars for a table, to hide floating-point error. */
export const dollars = (amount: number): number => Number(amount.toFixed(6));

export const capText = (cap: number | null): string =>
  cap === null ? "no monthly cap" : `a cap of ${credits(cap)} a month`;

/** Formats a setting's value as it would be typed on the command line. */
export function valueText(value: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return String((Array.isArray(value) ? value.join(",") || null : value) ?? "none");
}

/** Settings under the names of the options that change them. */
export const formatSettings = (settings: object): string =>
  formatFields(
    Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [name.replaceAll("_", "-"), valueText(value)]),
    ),
  );
