// Splits SQL into tokens in one pass, as each server does. If the two disagreed on where a string or a comment ends,
// a call could hide in it, so the drivers fix the settings that change this, and what is doubtful is refused.
import { ApiError } from "../../../../shared/errors.ts";
import type { Dialect } from "../../contract/databases.ts";

export interface Token {
  /** A `word` may be a keyword. A `name` cannot be, since it is quoted or follows a dot. */
  kind: "word" | "name" | "literal" | "symbol";
  /** A word is in lower case, a name has no quotes, and a literal is empty. */
  text: string;
}

export const refused = (message: string): ApiError => new ApiError("sql_error", message);

const unclosed = (): ApiError => refused("The statement has a quote or a comment that is not closed.");

/** The servers fold ASCII only. */
const fold = (word: string): string => word.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

interface Scanner {
  /** Moves past what a sticky pattern matches here, if it does. */
  take(pattern: RegExp): string | undefined;
  /** Moves past the next `text`. */
  skipPast(text: string): void;
  tokens: Token[];
}

const LITERAL: Token = { kind: "literal", text: "" };

const PLAIN_STRING = /'[^']*'/y;
const ESCAPED_STRING = /'(?:[^'\\]|\\.|'')*'/sy;

function symbol({ take }: Scanner): Token {
  const text = take(/./sy) ?? "";
  if (`'"\``.includes(text)) throw unclosed();
  return { kind: "symbol", text };
}

/** Versions differ on where `1.0into` and `1_000` end. */
function endOfNumber({ take }: Scanner): Token {
  if (take(/[\w$\x80-\uffff]/y))
    throw refused("Write a number in plain digits, with a space before the next word.");
  return LITERAL;
}

function quotedName(quoted: string): Token {
  const quote = quoted.charAt(0);
  return { kind: "name", text: quoted.slice(1, -1).replaceAll(quote + quote, quote) };
}

/** Its own object, because a string that follows `E'…'` on a new line continues it, backslashes and all. */
const ESCAPED_LITERAL: Token = { ...LITERAL };

function nextInPostgres(scanner: Scanner): Token | undefined {
  const { take, skipPast, tokens } = scanner;
  if (take(/[ \t\n\r\f\v]+|--[^\n\r]*/y)) return undefined;
  if (take(/\/\*/y)) {
    for (let depth = 1; depth > 0; ) {
      const mark = take(/.*?(?:\/\*|\*\/)/sy);
      if (!mark) throw unclosed();
      depth += mark.endsWith("/*") ? 1 : -1;
    }
    return undefined;
  }
  const last = tokens.at(-1);
  if (take(/e(?=')/iy) || last === ESCAPED_LITERAL) {
    if (take(ESCAPED_STRING)) return ESCAPED_LITERAL;
  } else if (take(PLAIN_STRING)) return LITERAL;
  if (take(/u&"/iy)) throw refused('Write names as they are, without U&"…".');
  const tag = take(/\$(?:[A-Za-z_\x80-\uffff][\w\x80-\uffff]*)?\$/y);
  if (tag) {
    skipPast(tag);
    return LITERAL;
  }
  if (take(/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy)) return endOfNumber(scanner);
  const quoted = take(/"(?:[^"]|"")*"/y);
  if (quoted) return quotedName(quoted);
  const word = take(/[A-Za-z_\x80-\uffff][\w$\x80-\uffff]*/y);
  if (!word) return symbol(scanner);
  return { kind: last?.kind === "symbol" && last.text === "." ? "name" : "word", text: fold(word) };
}

function nextInMysql(scanner: Scanner): Token | undefined {
  const { take, skipPast, tokens } = scanner;
  if (take(/[ \t\n\r\f\v]+|(?:#|--(?![!-~\x80-\uffff]))[^\n]*/y)) return undefined;
  if (take(/\/\*(?:M?!|\+)/iy))
    throw refused("The server runs what is in /*! … */ and /*+ … */, so leave it out.");
  if (take(/\/\*/y)) return void skipPast("*/");
  if (take(ESCAPED_STRING) || take(/"(?:[^"\\]|\\.|"")*"/sy)) return LITERAL;
  const quoted = take(/`(?:[^`]|``)*`/y);
  if (quoted) return quotedName(quoted);

  const followsName = ["word", "name"].includes(tokens.at(-1)?.kind ?? "");
  const field = followsName && take(/(?<=[\w$`\x80-\uffff])\.[\w$\x80-\uffff]+/y);
  if (field) {
    tokens.push({ kind: "symbol", text: "." });
    return { kind: "name", text: fold(field.slice(1)) };
  }
  // Digits alone may begin a name.
  if (take(/(?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+/iy)) return endOfNumber(scanner);
  // The server reads `\Ninto` as two words.
  if (take(/\\/y)) throw refused("A backslash belongs inside a string.");
  const word = take(/[\w$\x80-\uffff]+/y);
  if (!word) return symbol(scanner);
  return /^\d+$/.test(word) ? LITERAL : { kind: "word", text: fold(word) };
}

/** `ends` is given the place in the text after each token. */
export function tokensOf(sql: string, dialect: Dialect, ends: number[] = []): Token[] {
  if (sql.includes("\0")) throw refused("The statement holds a NUL character.");
  let at = 0;
  const scanner: Scanner = {
    tokens: [],
    take(pattern) {
      pattern.lastIndex = at;
      const found = pattern.exec(sql)?.[0];
      at += found?.length ?? 0;
      return found;
    },
    skipPast(text) {
      const found = sql.indexOf(text, at);
      if (found === -1) throw unclosed();
      at = found + text.length;
    },
  };
  while (at < sql.length) {
    const token = (dialect === "postgres" ? nextInPostgres : nextInMysql)(scanner);
    if (token) ends[scanner.tokens.push(token) - 1] = at;
  }
  return scanner.tokens;
}
