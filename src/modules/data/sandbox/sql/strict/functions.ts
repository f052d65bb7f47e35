// The functions and collations that a rewritten query calls. They use the wasm exports directly, since the
// package's wrappers allocate for every call.
import type { Database } from "@sqlite.org/sqlite-wasm";
import { isEqual } from "es-toolkit";
import type { Sqlite } from "../../../../../core/sandbox/sqlite/engine.ts";
import { isMissing } from "../../tables/numbers.ts";
import { convert, isKnownUnit, readAmount } from "./amounts.ts";
import { COLLATIONS, comparerOf, forgetKeys } from "./collations.ts";
import { readText } from "./read-text.ts";
import { flagOf, instantOf, isNumeral, offsetOf } from "./spellings.ts";

/** A query that could only give a wrong answer. The message says what to write instead. */
export class MisleadingQuery extends Error {}

/** A function returns this to pass its first argument through unchanged. */
const SAME = Symbol();

/** A SQL function. A first argument that is not text usually passes through. `second` reads the next one lazily. */
type TextFunction = (text: string, second: () => string) => string | number | bigint | null | typeof SAME;

const isBlank = (text: string): boolean => text === "" || isMissing(text);

/** Other text is not shown, since it could be a secret. */
const shown = (text: string): string =>
  readAmount(text) ||
  instantOf(text) !== undefined ||
  flagOf(text) !== undefined ||
  /^[\d.,:/ -]{1,30}$/.test(text)
    ? `'${text}'`
    : "text";

function numberOf(text: string): number | bigint | undefined {
  if (/^[-+]?\d{1,18}$/.test(text)) return BigInt(text);
  return isNumeral(text) ? Number(text) : undefined;
}

function adviceFor(text: string, name: string): string {
  if (instantOf(text))
    return `For times, use julianday(${name}), unixepoch(${name}) or datetime(${name}, '+1 day').`;
  if (/^v?\d+\.\d+[.(]\d/.test(text))
    return `To sort or compare addresses or versions by their parts, write ${name} COLLATE version.`;
  if (/^\d+(,\d+)+$/.test(text))
    return `It may be a list, whose items json_each('[' || ${name} || ']') gives. If it is one number, import it again with the option decimal.`;
  const unit = readAmount(text)?.unit;
  if (unit !== undefined && (unit === "" || isKnownUnit(unit)))
    return `Write in_units(${name}, '${unit}'), which gives each value in that unit.`;
  if (unit) return `For its leading digits, write CAST(${name} AS REAL).`;
  return `Compare it with text in quotes or IS NOT NULL, or pick out the numbers, as in CASE WHEN ${name} NOT GLOB '*[^0-9.]*' THEN ${name} END.`;
}

/** Converts a time to local time at `offset`. */
function localOf(text: string, offset: string): string | typeof SAME {
  const instant = instantOf(text);
  if (!instant) return SAME;
  const opposite = (offset.startsWith("+") ? "-" : "+") + offset.slice(1);
  return new Date(instant.slice(0, 19) + opposite).toJSON().slice(0, 19) + instant.slice(19);
}

/** The functions that refuse the query when a value cannot be read. */
const CHECKS: Record<string, TextFunction> = {
  /** The only function that users call themselves. The others are added by the rewrite. */
  in_units(text, unit) {
    if (isBlank(text)) return null;
    const amount = readAmount(text);
    const value = amount ? convert(amount, unit()) : Number.NaN;
    if (!Number.isNaN(value)) return value;
    throw new MisleadingQuery(
      `${shown(text)} cannot be converted to '${unit()}'. Give a unit of its kind, or convert each unit with CASE.`,
    );
  },
  _number(text, name) {
    const value = numberOf(text) ?? (/^(true|false)$/i.test(text) ? BigInt(flagOf(text) ?? 0) : undefined);
    if (value !== undefined || isBlank(text)) return value ?? null;
    throw new MisleadingQuery(
      `${name()} is used as a number or a condition, but it holds ${shown(text)}. ${adviceFor(text, name())}`,
    );
  },
  _time(text, name) {
    const instant = instantOf(text);
    if (instant) return instant;
    // The start of a time, such as '2026-01', sorts before the times that it starts.
    if (/^(\d{4}(-\d\d(-\d\d([T ]\d\d(:\d\d(:\d\d( .*)?)?)?)?)?)?)?$/.test(text))
      return text.replace(" ", "T");
    // As in '2026-01-15~', the usual way to end a day by bytes.
    if (/^\d{4}-\d\d-\d\d[TZz~]$/.test(text)) return text;
    if (isMissing(text)) return null;
    throw new MisleadingQuery(
      `${name()} is compared with a time, but it is ${shown(text)}. Write a time as '2026-01-15 10:30:00' or datetime('now', '-1 day'), or import the column with date_columns.`,
    );
  },
};

/** On a second try: the value to give a term in which a check failed, and whether one failed in the current term. */
const secondTry = { countsAs: 0n, hasFailed: false };

const lenient =
  (run: TextFunction): TextFunction =>
  (text, second) => {
    try {
      return run(text, second);
    } catch (error) {
      if (!(error instanceof MisleadingQuery)) throw error;
      secondTry.hasFailed = true;
      return null;
    }
  };

const FUNCTIONS: Record<string, TextFunction> = {
  ...CHECKS,
  ...Object.fromEntries(Object.entries(CHECKS).map(([name, run]) => [`_try_${name}`, lenient(run)])),
  _try_term() {
    const result = secondTry.hasFailed ? secondTry.countsAs : SAME;
    secondTry.hasFailed = false;
    return result;
  },
  _maybe_number: (text) => (/\d{19}/.test(text) ? SAME : (numberOf(text) ?? SAME)),
  _flag(text) {
    const flag = flagOf(text);
    return flag === undefined ? (numberOf(text) ?? SAME) : BigInt(flag);
  },
  _local: (text, offset) => (offsetOf(text) ? localOf(text, offset()) : SAME),
  _local_of_utc: (text, offset) => localOf(text, offset()),
  _day: (text) => instantOf(text)?.slice(0, 10) ?? SAME,
  /** For a column of times, where `never` is neither before nor after anything. */
  _time_or_null: (text) => instantOf(text) ?? null,
  /** Keeps `n/a` out of a minimum or a maximum. */
  _figure: (text) => (/\d/.test(text) ? SAME : null),
  /** Becomes NULL where values have no order. See `call` in expressions.ts. */
  _if_ordered: () => SAME,
};

const TRANSIENT = -1;

/** The error of the function that failed. A global is safe, since queries never overlap. */
let refusal: MisleadingQuery | undefined;

function callbackOf(
  engine: Sqlite,
  name: string,
  run: TextFunction,
): (context: number, count: number, args: number) => void {
  const { capi, wasm } = engine;
  const c = wasm.exports;
  const textOf = (value: number): string =>
    readText(engine, c.sqlite3_value_text(value), c.sqlite3_value_bytes(value));

  function passThrough(context: number, value: number, type: number): void {
    if (type === capi.SQLITE_INTEGER) c.sqlite3_result_int64(context, c.sqlite3_value_int64(value));
    else if (type === capi.SQLITE_FLOAT) c.sqlite3_result_double(context, c.sqlite3_value_double(value));
    else if (type === capi.SQLITE_TEXT)
      c.sqlite3_result_text(context, c.sqlite3_value_text(value), c.sqlite3_value_bytes(value), TRANSIENT);
    else if (type === capi.SQLITE_BLOB)
      c.sqlite3_result_blob(context, c.sqlite3_value_blob(value), c.sqlite3_value_bytes(value), TRANSIENT);
  }

  // These functions also read numbers, in order to refuse one that lacks a unit or is used as a time.
  const readsNumbers = /(in_units|_time)$/.test(name);
  const readsAll = name === "_try_term";
  return (context, _count, args) => {
    const value = Number(wasm.peekPtr(args));
    const type = c.sqlite3_value_type(value);
    const isRead = readsAll || type === capi.SQLITE_TEXT || (readsNumbers && type !== capi.SQLITE_NULL);
    try {
      const result = isRead ? run(textOf(value).trim(), () => textOf(Number(wasm.peekPtr(args + 4)))) : SAME;
      if (result === SAME) passThrough(context, value, type);
      else if (typeof result === "bigint") c.sqlite3_result_int64(context, result);
      else if (typeof result === "number") c.sqlite3_result_double(context, result);
      else if (result !== null) {
        const text = wasm.allocCString(result, false);
        c.sqlite3_result_text(context, text, -1, TRANSIENT);
        wasm.dealloc(text);
      }
    } catch (error) {
      // Nothing may be thrown through SQLite.
      if (error instanceof MisleadingQuery) refusal ??= error;
      c.sqlite3_result_error_code(
        context,
        error instanceof MisleadingQuery ? capi.SQLITE_ERROR : capi.SQLITE_NOMEM,
      );
    }
  };
}

type Register = (db: number) => void;

let registers: Register[] | undefined;

function install(engine: Sqlite): Register[] {
  const { capi, wasm } = engine;
  const { sqlite3_create_function, sqlite3_create_collation } = wasm.exports;
  const functions = Object.entries(FUNCTIONS).map(([name, run]): Register => {
    // SQLite calls a deterministic function of constants only once, but `_try_` functions must run for each row.
    const flags = capi.SQLITE_UTF8 | (name.startsWith("_try_") ? 0 : capi.SQLITE_DETERMINISTIC);
    const text = wasm.allocCString(name, false);
    const callback = wasm.installFunction(callbackOf(engine, name, run), "v(pip)");
    return (db) => sqlite3_create_function(db, text, run.length > 1 ? 2 : 1, flags, 0, callback, 0, 0);
  });
  const collations = Object.keys(COLLATIONS).map((name): Register => {
    const text = wasm.allocCString(name, false);
    const callback = wasm.installFunction(comparerOf(engine, name), "i(pipip)");
    return (db) => sqlite3_create_collation(db, text, capi.SQLITE_UTF8, 0, callback);
  });
  return [...functions, ...collations];
}

/**
 * A check may refuse a row that another term of the WHERE, or a join, would have left out. So a refused query is run
 * twice more, with the terms that cannot be judged as false and then as true. If the rows are the same, they stand.
 */
export function withSecondTry<T>(first: () => T, second: () => T | undefined): T {
  try {
    return first();
  } catch (error) {
    const reason = refusal;
    if (!reason) throw error;
    const tryWith = (countsAs: bigint): T | undefined => {
      Object.assign(secondTry, { countsAs, hasFailed: false });
      return second();
    };
    // If these fail too, the first reason is the one that is given.
    const without = tryWith(0n);
    if (without === undefined || !isEqual(without, tryWith(1n))) throw reason;
    return without;
  }
}

/** Runs `use` with the functions on a connection. If one of them refuses a value, its reason is thrown. */
export function withFunctions<T>(engine: Sqlite, db: Database, use: () => T): T {
  registers ??= install(engine);
  for (const register of registers) register(Number(db.pointer));
  try {
    return use();
  } catch (error) {
    throw refusal ?? error;
  } finally {
    refusal = undefined;
    forgetKeys();
  }
}
