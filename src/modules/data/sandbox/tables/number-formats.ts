// Applies the number formats that change a cell's meaning: dates, durations, padded codes and trailing zeros.
import { fromSerial } from "./dates.ts";
import { Padded, type RawCell } from "./source.ts";

export type Format = (value: number) => RawCell;

const DAY_SECONDS = 86_400;

/** The formats that a workbook names by number alone. Those from 27 up are East Asian. */
export function builtInFormat(id: number): string {
  if (id === 2) return "0.00";
  if (id === 22) return "d h";
  if (id === 46) return "[h]";
  if ((id >= 18 && id <= 21) || (id >= 32 && id <= 35) || id === 45 || id === 47) return "h";
  return (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "d" : "";
}

/** `00000` and `000-0000`. */
function asCode(pattern: string): Format {
  const places = pattern.replace(/[^0]/g, "").length;
  return (value) => {
    if (!Number.isSafeInteger(value) || value < 0) return value;
    const digits = [...String(value).padStart(places, "0")];
    return (
      digits.splice(0, digits.length - places).join("") + pattern.replace(/0/g, () => digits.shift() ?? "")
    );
  };
}

function asDuration(value: number): RawCell {
  const seconds = Math.round(value * DAY_SECONDS);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return value < 0 ? value : parts.map((part) => String(part).padStart(2, "0")).join(":");
}

export function formatOf(code: string, epoch: number): Format | undefined {
  // The format's first section, without alignment padding, quotes and backslashes.
  const shown = code.replace(/;.*|_.|["\\]/g, "");
  if (/^\(?0[-0 )]*0$/.test(shown)) return asCode(shown);
  const decimals = /^[#0]\.(0{1,20})$/.exec(shown)?.[1]?.length;
  if (decimals) {
    return (value) => {
      const text = value.toFixed(decimals);
      return Number(text) === value ? new Padded(text) : value;
    };
  }
  const letters = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General/gi, "");
  const hasTime = /[hs]/i.test(letters);
  if (!/[yd]|mmm/i.test(letters)) return hasTime ? asDuration : undefined;
  const fraction = /s\.(0{1,3})/i.exec(letters)?.[1]?.length;
  // A cell has no time zone, so an export puts it in the format.
  const zone = /[s0](Z|[-+]\d\d:\d\d)$/.exec(shown)?.[1] ?? "";
  return (value) => {
    const iso = fromSerial(value + epoch, hasTime || !Number.isInteger(value), fraction);
    return iso ? iso + zone : value;
  };
}
