import type { Cell } from "../../../../shared/tables.ts";

/** A double keeps any decimal of this many digits. */
const SAFE_DIGITS = 15;

/** An integer or a decimal: a number if JSON can hold it exactly, and otherwise its text. */
export function exactNumber(text: string): Cell {
  const number = Number(text);
  const [whole = "", fraction = ""] = text.replace("-", "").split(".");
  const decimals = fraction.slice(0, fraction.split("").findLastIndex((digit) => digit !== "0") + 1);
  const fits = decimals
    ? whole.replace(/^0+/, "").length + decimals.length <= SAFE_DIGITS
    : Number.isSafeInteger(number);
  return fits ? number : text;
}

/** JSON has no NaN and no infinity, so those stay text. */
export const floatNumber = (text: string): Cell => (Number.isFinite(Number(text)) ? Number(text) : text);
