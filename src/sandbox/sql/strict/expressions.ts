// Finds each use of a value in an expression, and the kind of the whole.
import { once } from "es-toolkit";
import type {
  BinaryExpr,
  CastExpr,
  Expr,
  FunctionCallExpr,
  FunctionTail,
  Select,
  Window,
} from "sqlite3-parser";
import type { Cell } from "../../../api/data.ts";
import type { Edits } from "./edits.ts";
import { Misleading } from "./functions.ts";
import { COMPUTED, eitherOf, type Kind, kindOfLiteral, MIXED_UNITS, NUMBER } from "./kinds.ts";
import { asCondition, asExtreme, asGroup, asNumber, asSortKey, compare, type Value } from "./rules.ts";
import { DAY_SHAPE } from "./spellings.ts";

/** What an expression needs from the query around it. */
export interface Context {
  edits: Edits;
  params: Record<string, Cell>;
  column(name: string, table?: string, schema?: string): Value | undefined;
  subquery(select: Select): Value[];
  /** Amounts that are cast to numbers, and values whose text is looked into. They are judged at the end. */
  casts: Value[];
  inspected: Value[];
}

const names = (list: string): Set<string> => new Set(list.split(" "));

const ARITHMETIC = names("Add Subtract Multiply Divide Modulus BitwiseAnd BitwiseOr LeftShift RightShift");
const TAKES_NUMBERS = names(
  "sum total avg median percentile percentile_cont percentile_disc abs sign round ceil ceiling floor trunc mod pow power sqrt exp ln log log2 log10",
);
const GIVES_NUMBER = names(
  "count length octet_length instr unicode julianday unixepoch random row_number rank dense_rank ntile percent_rank cume_dist json_array_length",
);
const KEEPS_KIND = names("trim ltrim rtrim lower upper first_value last_value nth_value likely unlikely");
const TAKES_TIMES = names("date time datetime julianday unixepoch strftime timediff");
const LOOKS_INTO = names("instr substr substring like glob");

const SECOND_SHAPE = `${DAY_SHAPE} 00:00:00`;
const EQUALITY = { isOrder: false } as const;

type Lazy = () => Kind;

const either =
  (values: Value[]): Lazy =>
  () =>
    eitherOf(values.map((value) => value.kind()));

export const rowOf = (parts: Value[]): Value =>
  parts.length > 1 ? { ...(parts[0] as Value), parts } : (parts[0] as Value);

export function visitWindow({ partitionBy = [], orderBy = [] }: Window, context: Context): void {
  for (const expr of partitionBy) asGroup(visit(expr, context));
  for (const { expr } of orderBy) asSortKey(visit(expr, context));
}

function visitTail(tail: FunctionTail | undefined, context: Context): void {
  if (tail?.filterClause) asCondition(visit(tail.filterClause, context));
  if (tail?.overClause?.type === "WindowOver") visitWindow(tail.overClause.window, context);
}

function binary({ left, op, right }: BinaryExpr, context: Context): Lazy {
  const [a, b] = [visit(left, context), visit(right, context)];
  const isTest = op === "Is" || op === "IsNot";
  if (ARITHMETIC.has(op)) [a, b].forEach(asNumber);
  else if (op === "And" || op === "Or") [a, b].forEach(asCondition);
  else if (isTest && right.type === "Id" && b.kind().literal) asCondition(a);
  else if (isTest || op === "Equals" || op === "NotEquals") compare([a, b], EQUALITY);
  else if (op === "Less" || op === "Greater") compare([a, b], { isOrder: true });
  else if (op === "LessEquals") compare([a, b], { isOrder: true, upTo: [a, b] });
  else if (op === "GreaterEquals") compare([a, b], { isOrder: true, upTo: [b, a] });
  else return () => COMPUTED;
  return () => NUMBER;
}

function cast({ expr, typeName }: CastExpr, context: Context): Lazy {
  const value = visit(expr, context);
  const type = typeName?.name ?? "";
  if (/char|clob|text|blob/i.test(type))
    return () => (value.kind().is === "number" ? COMPUTED : value.kind());
  if (/date|time/i.test(type)) {
    throw new Misleading(
      `SQLite has no type ${type}, and this CAST would keep only the year. Write date(${value.sql}) or datetime(${value.sql}).`,
    );
  }
  const { is, isCastable } = value.kind();
  if (is === "boolean" || /bool/i.test(type)) asNumber(value);
  else if (is === "amount" && !isCastable) context.casts.push(value);
  return () => NUMBER;
}

function timeFunction(name: string, args: Value[]): Lazy {
  const times = name === "timediff" ? args : args.slice(Number(name === "strftime")).slice(0, 1);
  for (const time of times) {
    const { is, shape, unordered } = time.kind();
    if (unordered && is === "time") asSortKey(time);
    // SQLite reads only ISO times, and gives NULL for others.
    if (is === "time" && !shape) time.wrap("_time_or_null(", ")");
  }
  return () => {
    if (name === "date") return { is: "time", shape: DAY_SHAPE };
    if (name !== "datetime") return GIVES_NUMBER.has(name) ? NUMBER : COMPUTED;
    const modifiers = args.map(({ sql }) => sql).join();
    const hasClock = args[0]?.kind().hasClock && !/start of/i.test(modifiers);
    return { is: "time", shape: SECOND_SHAPE + (/subsec/i.test(modifiers) ? ".000" : ""), hasClock };
  };
}

function call(expr: FunctionCallExpr, context: Context): Lazy {
  const name = expr.name.name.toLowerCase();
  const args = (expr.args ?? []).map((arg) => visit(arg, context));
  const [first, ...rest] = args;
  visitTail(expr.filterOver, context);
  if (expr.orderBy?.type === "WithinGroupFunctionCallOrder") asNumber(visit(expr.orderBy.expr, context));
  else for (const column of expr.orderBy?.columns ?? []) asSortKey(visit(column.expr, context));
  if (TAKES_TIMES.has(name)) return timeFunction(name, args);
  if (TAKES_NUMBERS.has(name)) {
    args.forEach(asNumber);
    return () => NUMBER;
  }
  if (first && expr.distinctness === "Distinct") asGroup(first);
  if (LOOKS_INTO.has(name)) context.inspected.push(...args);
  if (GIVES_NUMBER.has(name) || name === "in_units") return () => NUMBER;
  if (!first) return () => COMPUTED;
  if (KEEPS_KIND.has(name) && (rest.length === 0 || name === "nth_value")) return either([first]);

  switch (name) {
    case "min":
    case "max": {
      if (rest.length === 0) asExtreme(first);
      else if (args.some((arg) => arg.kind().is === "number")) {
        args.forEach(asNumber);
        return () => NUMBER;
      } else asSortKey({ ...first, kind: either(args) });
      return either(args);
    }
    case "coalesce":
    case "ifnull":
      return either(args);
    case "nullif":
      asGroup(first);
      return either([first]);
    case "lag":
    case "lead":
      return either([first, ...rest.slice(1)]);
    case "iif":
    case "if": {
      const isCondition = (at: number): boolean => at % 2 === 0 && at < args.length - 1;
      args.filter((_, at) => isCondition(at)).forEach(asCondition);
      return either(args.filter((_, at) => !isCondition(at)));
    }
    case "printf":
    case "format": {
      const fields =
        first
          .kind()
          .literal?.replaceAll("%%", "")
          .match(/%[^a-z]*[a-z]/gi) ?? [];
      rest.filter((_, at) => /^[^*]*[difeg]$/i.test(fields[at] ?? "")).forEach(asNumber);
      return () => COMPUTED;
    }
    case "replace":
    case "rtrim":
    case "trim":
      // Taking one unit off leaves the others.
      return () => {
        const { is, collation } = first.kind();
        if (is !== "amount") return COMPUTED;
        return collation === "amount"
          ? { is: "numeral", collation }
          : { is, unit: "", unordered: MIXED_UNITS };
      };
    case "_if_ordered":
      if (!first.kind().unordered) return first.kind;
      first.wrap("iif(0, ", ")");
      return () => ({ is: "null" });
    default:
      return () => COMPUTED;
  }
}

function kindOf(expr: Expr, context: Context): Lazy {
  const inner = (part: Expr): Value => visit(part, context);
  switch (expr.type) {
    case "NullLiteral":
      return () => kindOfLiteral(null);
    case "NumericLiteral":
      return () => ({ is: "number", literal: expr.value });
    case "StringLiteral":
      return () => kindOfLiteral(expr.value);
    case "VariableExpr":
      return () => kindOfLiteral(context.params[expr.name.slice(1)] ?? null);
    case "CurrentDateLiteral":
      return () => ({ is: "time", shape: DAY_SHAPE });
    case "CurrentTimestampLiteral":
      return () => ({ is: "time", shape: SECOND_SHAPE });
    case "Id": {
      const isTruth = /^(true|false)$/i.test(expr.name);
      return (
        context.column(expr.name)?.kind ?? (() => (isTruth ? { is: "number", literal: expr.name } : COMPUTED))
      );
    }
    case "QualifiedExpr":
      return context.column(expr.column.text, expr.table.text, expr.schema?.text)?.kind ?? (() => COMPUTED);
    case "BinaryExpr":
      return binary(expr, context);
    case "CastExpr":
      return cast(expr, context);
    case "FunctionCallExpr":
      return call(expr, context);
    case "CollateExpr":
      inner(expr.expr);
      return () => ({ is: "collated" });
    case "CaseExpr": {
      const whens = expr.whenThenPairs.map(({ when }) => inner(when));
      if (expr.base) compare([inner(expr.base), ...whens], EQUALITY);
      else whens.forEach(asCondition);
      return either([...expr.whenThenPairs.map(({ then }) => then), expr.elseExpr ?? []].flat().map(inner));
    }
    case "UnaryExpr": {
      const value = inner(expr.expr);
      if (expr.op === "Positive") return value.kind;
      (expr.op === "Not" ? asCondition : asNumber)(value);
      return () => ({ is: "number", literal: value.kind().literal });
    }
    case "BetweenExpr": {
      const [value, start, end] = [inner(expr.lhs), inner(expr.start), inner(expr.end)];
      compare([value, start, end], { isOrder: true, upTo: [value, end] });
      break;
    }
    case "InListExpr":
      compare([inner(expr.lhs), ...(expr.rhs ?? []).map(inner)], EQUALITY);
      break;
    case "InSelectExpr":
      compare([inner(expr.lhs), rowOf(context.subquery(expr.rhs))], EQUALITY);
      break;
    case "InTableExpr":
      asGroup(inner(expr.lhs));
      break;
    case "LikeExpr": {
      const [value, pattern] = [inner(expr.lhs), inner(expr.rhs)];
      context.inspected.push(value);
      const [, separator] = /^[\d%_]+-[\d_]+-[\d_]+([T ])/.exec(pattern.kind().literal ?? "") ?? [];
      if (separator && value.kind().is === "time")
        pattern.wrap("replace(", `, '${separator}', '${expr.op === "Glob" ? "?" : "_"}')`);
      break;
    }
    case "ExistsExpr":
      context.subquery(expr.select);
      break;
    case "IsNullExpr":
    case "NotNullExpr":
      inner(expr.expr);
      break;
    case "FunctionCallStarExpr":
      visitTail(expr.filterOver, context);
      break;
    default:
      return () => COMPUTED;
  }
  return () => NUMBER;
}

export function visit(expr: Expr, context: Context): Value {
  const { edits } = context;
  if (expr.type !== "ParenthesizedExpr" && expr.type !== "SubqueryExpr")
    return edits.valueAt(expr.span, once(kindOf(expr, context)));
  const parts =
    expr.type === "SubqueryExpr"
      ? context.subquery(expr.select)
      : expr.exprs.map((part) => visit(part, context));
  return { ...edits.valueAt(expr.span, rowOf(parts).kind), parts: rowOf(parts).parts };
}
