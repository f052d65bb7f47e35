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
import type { Cell } from "../../../../../shared/tables.ts";
import type { Edits } from "./edits.ts";
import { MisleadingQuery } from "./functions.ts";
import {
  COMPUTED,
  eitherOf,
  type Kind,
  kindOfLiteral,
  MIXED_UNITS,
  NUMBER,
  timeOfShape,
  VERSION,
} from "./kinds.ts";
import { asCondition, asExtreme, asGroup, asNumber, asSortKey, compare } from "./rules.ts";
import { DAY_SHAPE, SECOND_SHAPE } from "./spellings.ts";
import { concatenated, timeFunction, timePrefix } from "./time-functions.ts";
import { searchesOf, type TextSearch } from "./unit-casts.ts";
import type { Term, Value } from "./values.ts";

/** What an expression needs from the query around it. */
export interface Context {
  edits: Edits;
  params: Record<string, Cell>;
  column(name: string, table?: string, schema?: string): Value | undefined;
  subquery(select: Select): Value[];
  /** Casts of amounts to numbers, and searches in text. `checkCasts` compares them once the whole query is visited. */
  casts: Value[];
  searches: TextSearch[];
  /** On a second try, the filter terms that contain a check which may refuse a row. See `withSecondTry`. */
  terms?: Value[];
  term?: Term;
}

const names = (list: string): Set<string> => new Set(list.split(" "));

const ARITHMETIC = names("Add Subtract Multiply Divide Modulus BitwiseAnd BitwiseOr LeftShift RightShift");
const TAKES_NUMBERS = names(
  "sum total avg median percentile percentile_cont percentile_disc abs sign round ceil ceiling floor trunc mod pow power sqrt exp ln log log2 log10",
);
const GIVES_NUMBER = names(
  "count length octet_length instr unicode julianday unixepoch random row_number rank dense_rank ntile percent_rank cume_dist json_array_length",
);
const KEEPS_KIND = names("trim ltrim rtrim first_value last_value nth_value likely unlikely");
const TAKES_TIMES = names("date time datetime julianday unixepoch strftime timediff");
const RESPELLS = names("lower upper trim ltrim rtrim");

const EQUALITY = { isOrder: false } as const;

type Lazy = () => Kind;

const either =
  (values: Value[]): Lazy =>
  () =>
    eitherOf(values.map((value) => value.kind()));

const rowOf = (parts: Value[]): Value =>
  parts.length > 1 ? { ...(parts[0] as Value), parts } : (parts[0] as Value);

export function visitWindow({ partitionBy = [], orderBy = [] }: Window, context: Context): void {
  for (const expr of partitionBy) asGroup(visit(expr, context));
  for (const { expr } of orderBy) asSortKey(visit(expr, context));
}

/** For WHERE, ON and FILTER. */
export function visitFilter(expr: Expr, context: Context): void {
  if (expr.type === "ParenthesizedExpr") for (const part of expr.exprs) visitFilter(part, context);
  else if (expr.type === "BinaryExpr" && (expr.op === "And" || expr.op === "Or"))
    for (const part of [expr.left, expr.right]) visitFilter(part, context);
  else {
    const term = context.terms && { hasCheck: false };
    const value = visit(expr, { ...context, term });
    asCondition(value);
    if (term?.hasCheck) context.terms?.push(value);
  }
}

function visitTail(tail: FunctionTail | undefined, context: Context): void {
  if (tail?.filterClause) visitFilter(tail.filterClause, context);
  if (tail?.overClause?.type === "WindowOver") visitWindow(tail.overClause.window, context);
}

function binary({ left, op, right }: BinaryExpr, context: Context): Lazy {
  const [a, b] = [visit(left, context), visit(right, context)];
  const isTest = op === "Is" || op === "IsNot";
  if (ARITHMETIC.has(op)) [a, b].forEach(asNumber);
  else if (op === "And" || op === "Or") [a, b].forEach(asCondition);
  else if (isTest && right.type === "Id" && b.kind().literal) asCondition(a);
  else if (isTest || op === "Equals" || op === "NotEquals") compare([a, b], EQUALITY);
  else if (op === "Less") compare([a, b], { isOrder: true, from: [a, b] });
  else if (op === "Greater") compare([a, b], { isOrder: true, from: [b, a] });
  else if (op === "LessEquals") compare([a, b], { isOrder: true, upTo: [a, b], from: [b, a] });
  else if (op === "GreaterEquals") compare([a, b], { isOrder: true, upTo: [b, a], from: [a, b] });
  else if (op === "Concat") return () => concatenated(a, b);
  else return () => COMPUTED;
  return () => NUMBER;
}

function cast({ expr, typeName }: CastExpr, context: Context): Lazy {
  const value = visit(expr, context);
  const type = typeName?.name ?? "";
  if (/char|clob|text|blob/i.test(type))
    return () => (value.kind().is === "number" ? COMPUTED : value.kind());
  if (/date|time/i.test(type)) {
    throw new MisleadingQuery(
      `SQLite has no type ${type}, and this CAST would keep only the year. Write date(${value.sql}) or datetime(${value.sql}).`,
    );
  }
  const { is, units } = value.kind();
  if (is === "boolean" || /bool/i.test(type)) asNumber(value);
  else if (units) context.casts.push({ ...value, term: undefined });
  return () => NUMBER;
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
  context.searches.push(...searchesOf(name, args));
  if (name === "in_units" && context.term) {
    context.term.hasCheck = true;
    context.edits.valueAt(expr.span, () => NUMBER).wrap("_try_", "");
  }
  if (GIVES_NUMBER.has(name) || name === "in_units") return () => NUMBER;
  if (!first) return () => COMPUTED;
  if (name === "lower" || name === "upper") return () => ({ ...either([first])(), words: undefined });
  if (KEEPS_KIND.has(name) && (rest.length === 0 || name === "nth_value")) return either([first]);

  switch (name) {
    case "min":
    case "max": {
      if (rest.length === 0) asExtreme(first, true);
      else if (args.some((arg) => arg.kind().is === "number")) {
        args.forEach(asNumber);
        return () => NUMBER;
      } else asExtreme({ ...first, kind: either(args) }, false);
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
    case "substr":
    case "substring":
      return () => timePrefix(first, rest);
    case "replace":
    case "rtrim":
    case "trim":
      // Stripping one unit gives plain numbers only if the column has no other unit.
      return () => {
        const { is, collation, units } = first.kind();
        if (is !== "amount") return COMPUTED;
        return collation === "amount"
          ? { is: "numeral", collation }
          : { is, unit: "", units, unordered: MIXED_UNITS };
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
      return () => timeOfShape(DAY_SHAPE, "");
    case "CurrentTimestampLiteral":
      return () => timeOfShape(SECOND_SHAPE, "Z");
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
      return () => (/^version$/i.test(expr.collation) ? VERSION : { is: "collated" });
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
      context.searches.push({ value, pattern });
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

function originOf(expr: Expr | undefined, context: Context): symbol | undefined {
  if (expr?.type === "Id") return context.column(expr.name)?.origin;
  if (expr?.type === "QualifiedExpr")
    return context.column(expr.column.text, expr.table.text, expr.schema?.text)?.origin;
  const isRespelled = expr?.type === "FunctionCallExpr" && RESPELLS.has(expr.name.name.toLowerCase());
  if (isRespelled) return originOf(expr.args?.[0], context);
  return expr?.type === "ParenthesizedExpr" ? originOf(expr.exprs[0], context) : undefined;
}

export function visit(expr: Expr, context: Context): Value {
  const withKind = (kind: Lazy): Value => ({
    ...context.edits.valueAt(expr.span, kind),
    origin: originOf(expr, context),
    term: context.term,
  });
  if (expr.type !== "ParenthesizedExpr" && expr.type !== "SubqueryExpr")
    return withKind(once(kindOf(expr, context)));
  const parts =
    expr.type === "SubqueryExpr"
      ? context.subquery(expr.select)
      : expr.exprs.map((part) => visit(part, context));
  return { ...withKind(rowOf(parts).kind), parts: rowOf(parts).parts };
}
