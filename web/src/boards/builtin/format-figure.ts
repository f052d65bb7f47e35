import { unitOf } from "../../../../src/modules/boards/shared/units.ts";
import { formatNumber } from "../../lib/format.ts";

/** Further digits are the noise of floating point, as in 0.1 + 0.2. */
const MOST_DIGITS = 15;
const COMPACT_FROM = 1e15;

export type Peers = readonly (number | null | undefined)[];

/** How numbers of some size are written: divided by `size`, and with their unit. */
export interface Notation {
  size: number;
  /** The unit was chosen for the size, as MiB is, so the number is short. */
  isScaled: boolean;
  write(value: number, options: Intl.NumberFormatOptions): string;
}

export function notationFor(magnitude: number, unit = ""): Notation {
  const { steps = [] } = unitOf(unit) ?? {};
  const step =
    (magnitude === 0
      ? steps.find(([, size]) => size === 1)
      : steps.findLast(([, size]) => size <= magnitude)) ?? steps[0];
  const isCurrency = /^\p{Sc}$/u.test(unit);
  const [suffix, size] = step ?? [isCurrency ? "" : /^[a-z]/i.test(unit) ? ` ${unit}` : unit, 1];
  return {
    size,
    isScaled: steps.length > 1,
    write: (value, options) =>
      (value < 0 ? "-" : "") + (isCurrency ? unit : "") + formatNumber(Math.abs(value), options) + suffix,
  };
}

const rounded = (value: number, digits: number): number => Number(value.toPrecision(digits));

/** The fewest significant digits, from `least` up, at which `value` passes neither for a peer nor for a whole number. */
function digitsFor(value: number, peers: number[], least: number, mayLookWhole: boolean): number {
  const exact = rounded(value, MOST_DIGITS);
  for (let digits = least; digits < MOST_DIGITS; digits++) {
    const shown = rounded(value, digits);
    const misleads =
      (!mayLookWhole && Number.isInteger(shown) && shown !== exact) ||
      peers.some((peer) => rounded(peer, digits) === shown && rounded(peer, MOST_DIGITS) !== exact);
    if (!misleads) return digits;
  }
  return MOST_DIGITS;
}

/** Two decimals, or three digits below one, and more where it takes more to tell the number from `peers`. */
export function formatFigure(value: number | null | undefined, unit?: string, peers: Peers = []): string {
  if (typeof value !== "number") return "–";
  const { size, isScaled, write } = notationFor(Math.abs(value), unit);
  const scaled = value / size;
  const magnitude = Math.abs(scaled);
  const near = peers.flatMap((peer) =>
    typeof peer === "number" && Math.abs(peer - value) <= Math.abs(value) / 50 ? peer / size : [],
  );
  const isExtreme = magnitude >= COMPACT_FROM || (magnitude > 0 && magnitude < 1e-6);
  const least = isExtreme ? 3 : Math.max(3, Math.floor(Math.log10(magnitude)) + 3);
  return write(scaled, {
    notation: isExtreme ? "scientific" : "standard",
    maximumSignificantDigits: digitsFor(scaled, near, least, isScaled || isExtreme),
  });
}

/** A part of a whole, or a change, which is 0% or 100% only if it is exactly that. */
export function formatShare(share: number, options: Intl.NumberFormatOptions = {}): string {
  let decimals = options.maximumFractionDigits ?? 0;
  const passesFor = (end: number): boolean =>
    Math.abs(share) !== end && Math.abs(Math.abs(share) - end) * 100 <= 0.5 / 10 ** decimals;
  while (decimals < 10 && (passesFor(0) || passesFor(1))) decimals++;
  return formatNumber(share, { ...options, style: "percent", maximumFractionDigits: decimals });
}

/** A tick is a round number, so it is written exactly, and no two read alike. */
export const formatTick = (tick: number, { write }: Notation, isCompact: boolean): string =>
  write(tick, { notation: isCompact ? "compact" : "standard", maximumSignificantDigits: MOST_DIGITS - 1 });
