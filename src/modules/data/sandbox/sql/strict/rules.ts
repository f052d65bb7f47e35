// The rewrite for each way of using a value. A use that SQLite already gets right is left unchanged.
import { MisleadingQuery } from "./functions.ts";
import { isDay, isStored, type Kind } from "./kinds.ts";
import { flagOf, secondsOf } from "./spellings.ts";
import { compareTimes } from "./times.ts";
import { type Comparison, call, check, nameOf, quoteText, requireOrder, type Value } from "./values.ts";

/** Converts a boolean to 0 or 1. If the column's words are known it uses CASE, which is several times quicker. */
function asFlag(value: Value): void {
  const cases = value.kind().words?.map((word) => `WHEN ${quoteText(word)} THEN ${flagOf(word)}`);
  if (cases && value.kind().is === "boolean") value.wrap("CASE trim(", `) ${cases.join(" ")} END`);
  else call(value, "_flag");
}

/** For arithmetic, where SQLite would take the leading digits of text, or 0. */
export function asNumber(value: Value): void {
  const { is, isNumeric, words } = value.kind();
  if (is === "number" || is === "null") return;
  if (is === "boolean") asFlag(value);
  if (isNumeric) value.wrap("((", ") + 0)");
  else if (is !== "boolean" || !words) check(value, "_number");
}

/** For a value used as a condition. `WHERE closed_at` needs no rewrite, since a time starts with non-zero digits. */
export function asCondition(value: Value): void {
  if (value.kind().is !== "time") asNumber(value);
}

/** The collation under which two spellings of one value are equal. */
const equalityCollation = ({ is, collation }: Kind): string | undefined =>
  is === "hostname" || is === "time" || is === "clock" || is === "boolean" ? collation : undefined;

/** For GROUP BY, DISTINCT and UNION. */
export function asGroup(value: Value): void {
  const collation = equalityCollation(value.kind());
  if (collation) value.collate(collation);
}

function collateInOrder(value: Value): void {
  requireOrder(value);
  const { collation } = value.kind();
  if (collation) value.collate(collation);
}

export function asSortKey(value: Value): void {
  const { isNumeric, collation } = value.kind();
  if (isNumeric && collation && !value.isReference) asNumber(value);
  else collateInOrder(value);
}

/** For min and max, which give a value back as it is stored. */
export function asExtreme(value: Value, isAggregate: boolean): void {
  const { is, collation, hasWords } = value.kind();
  if (isAggregate && (hasWords || (collation && (is === "numeral" || is === "amount" || is === "clock"))))
    call(value, "_figure");
  collateInOrder(value);
}

function compareBooleans(values: [Value, ...Value[]], isOrder: boolean): void {
  const kinds = values.map((value) => value.kind());
  if (isOrder || kinds.some(({ is }) => is !== "boolean" && is !== "text")) {
    for (const value of values) if (value.kind().is !== "number") asFlag(value);
    return;
  }
  // The columns are left bare, so that SQLite can index them.
  const words = new Set(kinds.flatMap(({ words, literal }) => words ?? literal));
  if (words.has(undefined) || words.size > new Set([...words].map((word = "") => flagOf(word))).size)
    values[0].collate("boolean");
}

/** Refuses `status = 1` on a column of words such as `up` and `down`, where it could match no row. */
function requireOwnWords(values: Value[]): void {
  const state = values.find((value) => value.kind().is === "text" && value.kind().words);
  const words = state?.kind().words ?? [];
  const asksTruth = ({ sql }: Value): boolean =>
    /^([01]|'?(true|false)'?)$/i.test(sql) && !words.some((word) => /^(true|false)$/i.test(word));
  if (state && values.every((value) => value === state || asksTruth(value))) {
    const shown = state.kind().isSecret ? "words" : words.map(quoteText).join(", ");
    throw new MisleadingQuery(
      `${nameOf(state)} holds ${shown}, and no true or false. Compare it with text in quotes.`,
    );
  }
}

/** Quotes number literals, since the number 17.10 would equal 17.1. */
function quoteNumbers(values: Value[]): void {
  for (const value of values)
    if (value.kind().is === "number" && /^[\d.]+$/.test(value.sql)) value.wrap("'", "'");
}

/** In a column that may hold numbers or versions, `= 17.10` matches that text. It is refused if only 17.1 is there. */
function equateAsWritten(column: Value, values: Value[]): void {
  const { words = [] } = column.kind();
  for (const { literal } of values.map((value) => value.kind()).filter(({ is }) => is === "number"))
    if (!words.includes(literal ?? "") && words.some((word) => Number(word) === Number(literal)))
      requireOrder(column);
  quoteNumbers(values);
}

function compareWithNumbers(values: Value[], isOrder: boolean): void {
  const literals = values
    .filter((value) => value.kind().is === "number")
    .map((value) => value.kind().literal);
  const isTruth = literals.some((literal) => /^(true|false)$/i.test(literal ?? ""));
  for (const value of values) {
    const kind = value.kind();
    // A column that is joined on is left bare, so that SQLite can index it.
    const isJoined = isStored(kind) && literals.includes(undefined);
    if (isOrder || isTruth || (kind.isNumeric && !isJoined)) asNumber(value);
    else if (["numeral", "computed"].includes(kind.is) && !isJoined) call(value, "_maybe_number");
  }
}

function compareClocks(values: [Value, ...Value[]], isOrder: boolean): void {
  const odd = values.find((value) => {
    const { literal } = value.kind();
    return isOrder && literal && secondsOf(literal) === undefined;
  });
  if (odd)
    throw new MisleadingQuery(`${odd.sql} is compared with a time of day. Write it as '09:30' or '9:30 PM'.`);
  for (const value of values) if (isOrder && value.kind().is === "clock") call(value, "_figure");
  values[0].collate("clock");
}

/** For `=`, `<`, BETWEEN, IN and CASE: the first value is compared with each of the others. */
export function compare(all: [Value, ...Value[]], comparison: Comparison): void {
  const [first, ...rest] = all;
  if (first.parts) {
    for (const [at, part] of first.parts.entries())
      compare([part, ...rest.flatMap(({ parts }) => parts?.[at] ?? [])], { isOrder: comparison.isOrder });
    return;
  }
  const others = rest.filter((value) => value.kind().is !== "null");
  if (others.length === 0 || first.kind().is === "null") return;
  const values: [Value, ...Value[]] = [first, ...others];
  const kinds = values.map((value) => value.kind());
  const any = (...wanted: Kind["is"][]): boolean => kinds.some(({ is }) => wanted.includes(is));
  const stored = (wanted: Kind["is"]): Kind | undefined =>
    kinds.find((kind) => kind.is === wanted && isStored(kind));
  const saysTruth = kinds.some(({ is, literal = "" }) => is === "boolean" && /^(true|false)$/i.test(literal));
  const { isOrder } = comparison;
  const ambiguous = values.find((value) => value.kind().is === "numeral" && value.kind().unordered);

  if (any("collated")) return;
  if (!isOrder) requireOwnWords(values);
  // As in `hostname <> lower(hostname)`, which asks about the spelling.
  if (first.origin && others.every(({ origin }) => origin === first.origin) && !isOrder)
    first.collate("BINARY");
  else if (any("hostname")) first.collate("NOCASE");
  else if (
    stored("boolean") ||
    (any("boolean") && any("number")) ||
    (saysTruth && any("computed", "numeral"))
  )
    compareBooleans(values, isOrder);
  else if (saysTruth) first.collate("NOCASE");
  else if (stored("version") && !stored("number")) {
    quoteNumbers(values);
    if (isOrder) first.collate("version");
  } else if (ambiguous && isOrder) requireOrder(ambiguous);
  else if (ambiguous && !stored("number")) equateAsWritten(ambiguous, values);
  else if (any("time")) compareTimes(values, comparison);
  else if (any("number")) compareWithNumbers(values, isOrder);
  else if (isOrder && stored("amount")) {
    for (const value of values) check(value, "in_units", stored("amount")?.unit ?? "");
  } else if (isOrder && stored("numeral") && !any("text")) values.forEach(asNumber);
  else if (any("clock") || kinds.some(({ literal = "" }) => secondsOf(literal) !== undefined))
    compareClocks(values, isOrder);
}

/** For USING and NATURAL, which leave no expression to change. SQLite takes the collation of the left side. */
export function join(left: Value, right: Value): void {
  const kinds = [left.kind(), right.kind()] as const;
  const any = (wanted: Kind["is"]): boolean => kinds.some(({ is }) => is === wanted);
  const isUnlike = (any("boolean") || any("time")) && any("number");
  if (isUnlike || (kinds.some(isDay) && kinds.some(({ hasClock }) => hasClock))) {
    throw new MisleadingQuery(
      `${nameOf(left)} holds different kinds of value in the two tables. Join them with ON.`,
    );
  }
  if (any("hostname")) left.collate("NOCASE");
  else if (any("boolean")) left.collate("boolean");
  else if (any("clock")) left.collate("clock");
  else if (any("time") && !(kinds[0].shape && kinds[0].shape === kinds[1].shape)) left.collate("time");
}
