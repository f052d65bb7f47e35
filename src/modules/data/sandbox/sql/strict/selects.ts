// Follows a query's names to the columns that they stand for, through joins, subqueries and WITH.
import { memoize, once } from "es-toolkit";
import type { Expr, FromClause, OneSelect, Select, SelectFrom, SelectTable } from "sqlite3-parser";
import { type Context, visit, visitFilter, visitWindow } from "./expressions.ts";
import { MisleadingQuery } from "./functions.ts";
import { eitherOf } from "./kinds.ts";
import { asCondition, asGroup, asSortKey, join } from "./rules.ts";
import type { Value } from "./values.ts";

export type Named = Value & { name: string };

/** One item of a FROM clause. */
interface Source {
  name?: string;
  schema?: string;
  columns: Named[];
  /** The columns that USING has merged into an earlier table's. */
  merged: Set<Named>;
}

export interface Query extends Omit<Context, "column" | "subquery"> {
  table(name: string, schema: string | undefined): { schema?: string; columns: Named[] };
  /** Expressions that give a subquery's column its name, which an edit would change. */
  unnamed: Value[];
}

interface Scope {
  query: Query;
  column: Context["column"];
  /** The tables that WITH defines. Each is visited when it is first needed, since one may use a later one. */
  common: Map<string, () => Named[]>;
}

const NATURAL = 4;

const same = (a: string | undefined, b: string): boolean => a?.toLowerCase() === b.toLowerCase();

const named = (columns: Named[], name: string): Named | undefined =>
  columns.find((column) => same(column.name, name));

const shownBy = (sources: Source[]): Named[] =>
  sources.flatMap(({ columns, merged }) => columns.filter((column) => !merged.has(column)));

const contextOf = (scope: Scope): Context => ({
  ...scope.query,
  column: scope.column,
  subquery: (select) => visitSelect(select, scope),
});

/** A column that comes from `*` has no expression to wrap, so a rewrite of it refuses the query. */
export const unwritten = (name: string): Pick<Named, "name" | "sql" | "wrap"> => ({
  name,
  sql: name,
  wrap() {
    throw new MisleadingQuery(`Name the column ${name} in place of *, so that it can be compared rightly.`);
  },
});

function sourcesOf(table: SelectTable, scope: Scope, deferred: Deferred): Source[] {
  const alias = table.alias?.name.text;
  const merged = new Set<Named>();
  if (table.type === "SelectSelectTable")
    return [{ name: alias, columns: visitSelect(table.select, scope), merged }];
  if (table.type === "SubSelectTable") {
    const inner = visitFrom(table.from, scope, deferred);
    return alias
      ? [
          { name: alias, columns: shownBy(inner), merged },
          ...inner.map((source) => ({ ...source, merged: new Set(source.columns) })),
        ]
      : inner;
  }
  if (table.type === "TableCallSelectTable") deferred.values.push(...(table.args ?? []));
  const { dbName, objName } = table.tblName;
  // Each use of a WITH table has rows of its own.
  const ownOrigin = memoize((_shared: symbol) => Symbol());
  const columns = (dbName ? undefined : scope.common.get(objName.text.toLowerCase()))?.().map((column) => ({
    ...column,
    origin: ownOrigin(column.origin ?? Symbol()),
  }));
  return [
    {
      name: alias ?? objName.text,
      merged,
      ...(columns ? { columns } : scope.query.table(objName.text, dbName?.text)),
    },
  ];
}

/** A FROM clause's expressions, which are visited after its tables since they may name any of them. */
interface Deferred {
  conditions: Expr[];
  values: Expr[];
}

function visitFrom(from: FromClause | undefined, scope: Scope, deferred: Deferred): Source[] {
  const sources = from?.select ? sourcesOf(from.select, scope, deferred) : [];
  for (const { operator, table, constraint } of from?.joins ?? []) {
    const added = sourcesOf(table, scope, deferred);
    if (constraint?.type === "OnJoinConstraint") deferred.conditions.push(constraint.expr);
    const isNatural = operator.type === "TypedJoinJoinOperator" && (operator.joinType ?? 0) & NATURAL;
    const using = constraint?.type === "UsingJoinConstraint" ? constraint.columns : [];
    for (const { columns, merged } of added) {
      for (const right of columns.filter(
        ({ name }) => isNatural || using.some(({ text }) => same(text, name)),
      )) {
        const left = named(shownBy(sources), right.name);
        if (!left) continue;
        join(left, right);
        merged.add(right);
      }
    }
    sources.push(...added);
  }
  return sources;
}

/** The name that SQLite gives a result column that has no alias, if it is not the expression's text. */
function ownName(expr: Expr): string | undefined {
  if (expr.type === "CollateExpr") return ownName(expr.expr);
  if (expr.type === "ParenthesizedExpr") return expr.exprs[0] && ownName(expr.exprs[0]);
  return expr.type === "Id" ? expr.name : expr.type === "QualifiedExpr" ? expr.column.text : undefined;
}

/** One SELECT of a compound, with the context in which its ORDER BY is read. */
interface Arm {
  columns: Named[];
  context: Context;
}

/** A term of GROUP BY or ORDER BY, which may be a result column's number or name. */
function termOf(expr: Expr, { columns, context }: Arm, prefersAlias: boolean): Value {
  const column =
    expr.type === "NumericLiteral"
      ? columns[Number(expr.value) - 1]
      : expr.type === "Id" && prefersAlias && named(columns, expr.name);
  if (!column) return visit(expr, context);
  const isColumnItself = expr.type === "Id" && same(column.sql, expr.name) && !column.isReference;
  return { ...context.edits.valueAt(expr.span, column.kind), sql: column.sql, isReference: !isColumnItself };
}

function visitCore(select: SelectFrom, outer: Scope): Arm {
  const deferred: Deferred = { conditions: [], values: [] };
  const sources = visitFrom(select.from, outer, deferred);
  const aliases: Named[] = [];
  const context = contextOf({
    ...outer,
    column(name, table, schema) {
      const within = sources.filter(
        (source) => !table || (same(source.name, table) && (!schema || same(source.schema, schema))),
      );
      const own = within.map(({ columns }) => named(columns, name)).find(Boolean);
      return own ?? (table ? undefined : named(aliases, name)) ?? outer.column(name, table, schema);
    },
  });
  const columns = select.columns.flatMap((column): Named[] => {
    if (column.type !== "ExprResultColumn") {
      const all =
        column.type === "StarResultColumn"
          ? shownBy(sources)
          : sources.filter(({ name }) => same(name, column.table.text)).flatMap((source) => source.columns);
      // In a join, the name alone could be ambiguous.
      return all.map((one) => ({ ...one, ...unwritten(one.name), isReference: sources.length > 1 }));
    }
    const value = visit(column.expr, context);
    const name = column.alias?.name.text ?? ownName(column.expr);
    if (name === undefined) outer.query.unnamed.push(value);
    return [{ ...value, name: name ?? value.sql }];
  });
  aliases.push(...columns);
  const arm = { columns, context };
  for (const expr of deferred.values) visit(expr, context);
  for (const expr of [...deferred.conditions, select.whereClause]) if (expr) visitFilter(expr, context);
  if (select.having) asCondition(visit(select.having, context));
  for (const expr of select.groupBy ?? []) asGroup(termOf(expr, arm, false));
  for (const { window } of select.windowClause ?? []) visitWindow(window, context);
  if (select.distinctness === "Distinct") columns.forEach(asGroup);
  return arm;
}

/** Merges the columns of a compound's SELECTs, or of the rows of VALUES. */
function stacked([first = [], ...rest]: Named[][]): Named[] {
  if (rest.length === 0) return first;
  return first.map((column, at) => {
    const all = [column, ...rest.flatMap((columns) => columns[at] ?? [])];
    return {
      ...column,
      origin: Symbol(),
      kind: once(() => eitherOf(all.map(({ kind }) => kind()))),
      wrap(before, after) {
        for (const { wrap } of all) wrap(before, after);
      },
      collate(collation) {
        for (const { collate } of all) collate(collation);
      },
    };
  });
}

function visitArm(select: OneSelect, scope: Scope): Arm {
  if (select.type === "SelectFrom") return visitCore(select, scope);
  const context = contextOf(scope);
  const rows = select.values.map(({ values }) =>
    values.map((expr, at) => ({ ...visit(expr, context), name: `column${at + 1}` })),
  );
  return { columns: stacked(rows), context };
}

function withCommonTables(select: Select, outer: Scope): Scope {
  if (!select.with) return outer;
  const scope = { ...outer, common: new Map(outer.common) };
  const visits = select.with.ctes.map(({ tblName, columns: names, select: body }) => {
    let known: Named[] | undefined;
    // A recursive table knows its columns from its first SELECT.
    const learn = (columns: Named[]): void => {
      known = columns.map((column, at) => ({ ...column, name: names?.[at]?.colName.text ?? column.name }));
    };
    const columnsOf = (): Named[] => {
      if (!known) {
        known = [];
        learn(visitSelect(body, scope, learn));
      }
      return known;
    };
    scope.common.set(tblName.text.toLowerCase(), columnsOf);
    return columnsOf;
  });
  for (const columnsOf of visits) columnsOf();
  return scope;
}

function visitSelect(select: Select, outer: Scope, onFirstArm?: (columns: Named[]) => void): Named[] {
  const scope = withCommonTables(select, outer);
  const first = visitArm(select.select, scope);
  onFirstArm?.(first.columns);
  const compounds = select.compounds ?? [];
  const columns = stacked(
    [first, ...compounds.map((next) => visitArm(next.select, scope))].map((arm) => arm.columns),
  );
  if (compounds.some(({ operator }) => operator !== "UnionAll")) columns.forEach(asGroup);
  for (const { expr } of select.orderBy ?? []) {
    const term = termOf(expr, { ...first, columns }, true);
    asSortKey(compounds.length > 0 ? { ...term, isReference: true } : term);
  }
  return columns;
}

export function visitQuery(select: Select, query: Query): void {
  visitSelect(select, { query, column: () => undefined, common: new Map() });
}
