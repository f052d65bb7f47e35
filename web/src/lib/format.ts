import i18next from "i18next";

export const formatNumber = (value: number, options?: Intl.NumberFormatOptions): string =>
  value.toLocaleString(i18next.language, options);

/** Credits are exact to a millionth, and a balance is never shown rounded. */
export const formatCredits = (credits: number): string => formatNumber(credits, { maximumFractionDigits: 6 });

export const formatDate = (
  at: string,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium" },
): string => new Date(at).toLocaleString(i18next.language, options);

export const formatTime = (at: string): string =>
  formatDate(at, { dateStyle: "medium", timeStyle: "medium" });

/** Joins the facts that are there into one line. */
export const dotted = (...facts: unknown[]): string => facts.filter(Boolean).join(" · ");
