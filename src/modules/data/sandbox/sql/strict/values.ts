import { MisleadingQuery } from "./functions.ts";
import type { Kind } from "./kinds.ts";

/** An expression or a column, at one place in a query. */
export interface Value {
  /** As the query writes it. */
  sql: string;
  /** Lazy, since it may scan a column. */
  kind(): Kind;
  wrap(before: string, after: string): void;
  collate(collation: string): void;
  /** Of a row value, as in `(a, b) = (c, d)`. */
  parts?: Value[];
  /** The column that this is, or is the `lower`, `upper` or `trim` of. */
  origin?: symbol;
  /** A term of ORDER BY that stands for a result column, so it cannot be put in an expression. */
  isReference?: boolean;
  /** The term of a WHERE that this is in, on a second try. See `withSecondTry`. */
  term?: Term;
}

export interface Term {
  hasCheck: boolean;
}

export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export const nameOf = ({ sql }: Value): string => (sql.length > 80 ? `${sql.slice(0, 80)}…` : sql);

export const call = (value: Value, name: string, second?: string): void =>
  value.wrap(`${name}(`, second === undefined ? ")" : `, ${quoteText(second)})`);

/** Calls a function that may refuse a row. */
export function check(value: Value, name: string, second = nameOf(value)): void {
  if (value.term) value.term.hasCheck = true;
  call(value, value.term ? `_try_${name}` : name, second);
}

export function requireOrder(value: Value): void {
  const { unordered } = value.kind();
  if (unordered) throw new MisleadingQuery(`${nameOf(value)} ${unordered}`);
}

/** `upTo` is the operands of `a <= b` or BETWEEN's upper bound. `from` is those of `a >= b` or `a < b`. */
export interface Comparison {
  isOrder: boolean;
  upTo?: [Value, Value];
  from?: [Value, Value];
}
