// The kinds of the times that a query computes. A time whose shape is known compares with no call to our functions.
import { COMPUTED, type Kind, NUMBER, timeOfShape } from "./kinds.ts";
import { DAY_SHAPE, OFFSET, offsetOf, SECOND_SHAPE, shapeOf } from "./spellings.ts";
import { call, requireOrder, type Value } from "./values.ts";

const FIELDS: Record<string, string> = {
  "%Y": "0000",
  "%F": DAY_SHAPE,
  "%T": "00:00:00",
  "%R": "00:00",
  "%f": "00.000",
  ...Object.fromEntries([..."mdHMS"].map((letter) => [`%${letter}`, "00"])),
};

/** The kind of a time that is formatted like `sample`, and computed from a time of the given kind. */
function timeLike(sample: string, { offset, hasClock }: Kind): Kind {
  const shape = shapeOf(sample);
  if (!shape) return COMPUTED;
  const own = offsetOf(`2000-01-01${shape.slice(10)}`);
  return { ...timeOfShape(shape, own || offset), hasClock: hasClock && shape !== DAY_SHAPE };
}

export function timeFunction(name: string, args: Value[]): () => Kind {
  const times = name === "timediff" ? args : args.slice(Number(name === "strftime")).slice(0, 1);
  for (const time of times) {
    const { is, shape, isIso } = time.kind();
    if (is !== "time") continue;
    requireOrder(time);
    // SQLite reads only ISO times, and gives NULL for others.
    if (!shape && !isIso) call(time, "_time_or_null");
  }
  return () => {
    if (name === "julianday" || name === "unixepoch") return NUMBER;
    const modifiers = args.map(({ sql }) => sql).join();
    const given = times[0]?.kind();
    // SQLite gives UTC, unless the time never had an offset.
    const source: Kind = {
      is: "time",
      offset: given?.offset === "" ? "" : "Z",
      hasClock: given?.hasClock && !/start of/i.test(modifiers),
    };
    if (name === "date")
      return { ...timeLike(DAY_SHAPE, source), isNext: /'\+?1 (day|month|year)s?'$/i.test(modifiers) };
    if (name === "datetime")
      return timeLike(SECOND_SHAPE + (/subsec/i.test(modifiers) ? ".000" : ""), source);
    const format = name === "strftime" ? (args[0]?.kind().literal ?? "") : "";
    if (/^%[sYmdHMSjwW]$/.test(format)) return { is: "numeral", isNumeric: true };
    return timeLike(
      format.replace(/%./g, (field) => FIELDS[field] ?? field),
      source,
    );
  };
}

/** As in `day || ' 23:59:59'`. */
export function concatenated(left: Value, right: Value): Kind {
  const { literal } = right.kind();
  const kind = literal === undefined ? COMPUTED : left.kind();
  return kind.shape && !kind.hasWords ? timeLike(kind.shape + literal, kind) : COMPUTED;
}

/** As in `substr(at, 1, 10)`. */
export function timePrefix(time: Value, [start, length]: Value[]): Kind {
  const kind = start?.sql === "1" && /^\d+$/.test(length?.sql ?? "") ? time.kind() : COMPUTED;
  if (!kind.shape || kind.hasWords) return COMPUTED;
  // Cutting off the offset leaves a local time.
  const offset = OFFSET.test(kind.shape) ? "" : kind.offset;
  return timeLike(kind.shape.slice(0, Number(length?.sql)), { ...kind, offset });
}
