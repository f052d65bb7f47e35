// What can be told of a statement from its text. The read-only transaction stops writes to tables. This stops
// what is no query, and finds the functions that a query may call, which the drivers then judge.
import { dropRightWhile } from "es-toolkit";
import type { Dialect } from "../../contract/databases.ts";
import { refused, type Token, tokensOf } from "./tokens.ts";

export const ONLY_QUERIES =
  "Only queries are accepted: SELECT, WITH, VALUES, TABLE, SHOW, or EXPLAIN of a query.";

const QUERY_STARTS = new Set(["select", "with", "values", "table"]);
const EXPLAINS = new Set(["explain", "describe", "desc"]);

/** What may stand between EXPLAIN and its query. */
const EXPLAIN_OPTIONS = new Set(
  `( ) , = analyze analyse verbose costs settings generic_plan buffers serialize wal timing summary memory extended
  partitions format text xml json yaml tree traditional true false on off none binary`.split(/\s+/),
);

/** Clauses by which a query writes a table, a file or a sequence, or locks rows. */
const CLAUSES = [
  "into",
  "for update",
  "for share",
  "for no key",
  "for key share",
  "lock in",
  "next value for",
].map((clause) => clause.split(" "));

export interface Mention {
  name: string;
  /** The name before its dot, if it has one. */
  qualifier?: string;
  /** A parenthesis follows it. */
  isCalled: boolean;
  followsDot: boolean;
}

const isName = (token: Token | undefined): token is Token => token?.kind === "word" || token?.kind === "name";

/** The keywords and punctuation, with a blank for each name and literal. */
const syntaxOf = (tokens: Token[]): string[] => tokens.map(({ kind, text }) => (kind === "name" ? "" : text));

/** The first token from `at` on that is no opening parenthesis. */
function pastParentheses(syntax: string[], at: number): number {
  let next = at;
  while (syntax[next] === "(") next++;
  return next;
}

function isQuery(tokens: Token[], syntax: string[], dialect: Dialect): boolean {
  const [first = ""] = syntax;
  if (first === "show") return true;
  if (!EXPLAINS.has(first)) return QUERY_STARTS.has(syntax[pastParentheses(syntax, 0)] ?? "");
  const afterTable = tokens.length - (syntax[2] === "." ? 4 : 2);
  // In MySQL a column, or a pattern of columns, may follow.
  const describesTable = isName(tokens[1]) && (afterTable === 0 || (afterTable === 1 && dialect === "mysql"));
  const subject = tokens.findIndex(
    ({ kind }, at) => at > 0 && kind !== "literal" && !EXPLAIN_OPTIONS.has(syntax[at] ?? ""),
  );
  return describesTable || QUERY_STARTS.has(syntax[subject] ?? "");
}

function forbiddenClause(syntax: string[], dialect: Dialect): string | undefined {
  for (const [at, text] of syntax.entries()) {
    // PostgreSQL takes any keyword as a column's label, even AS itself.
    if (syntax[at - 1] === "as" && syntax[at - 2] !== "as" && dialect === "postgres") continue;
    const clause = CLAUSES.find((words) => words.every((word, offset) => syntax[at + offset] === word));
    if (clause) return clause.join(" ");
    // These can follow WITH. In PostgreSQL they may also be columns' names, so there the transaction refuses them.
    if (dialect === "mysql" && (text === "update" || text === "delete")) return text;
  }
  return undefined;
}

/** Whether the parenthesis at `open` holds only names, as in `WITH totals (site, n) AS (…)` and `(…) AS t (a, b)`. */
function listsColumns(tokens: Token[], syntax: string[], open: number, dialect: Dialect): boolean {
  let at = open + 1;
  while (isName(tokens[at]) && syntax[at + 1] === ",") at += 2;
  if (!isName(tokens[at]) || syntax[at + 1] !== ")") return false;
  // In PostgreSQL a call can follow a parenthesis, as in `DISTINCT ON (a) f(b)`, so there an alias needs its AS.
  const isAlias =
    syntax[open - 2] === "as" ? syntax[open - 3] === ")" : syntax[open - 2] === ")" && dialect === "mysql";
  const [as, parenthesis] = syntax.slice(at + 2, at + 4);
  const body = pastParentheses(syntax, at + 3);
  const [start = "", next] = syntax.slice(body, body + 2);
  // In `f(x) AS (values int)`, f is a function and VALUES names its column.
  const isQueryNext = start === "values" ? next === "(" : QUERY_STARTS.has(start);
  return isAlias || (as === "as" && parenthesis === "(" && isQueryNext);
}

/** Throws unless the text is one query. Gives every name in it. */
export function readQuery(sql: string, dialect: Dialect): Mention[] {
  const tokens = dropRightWhile(
    tokensOf(sql, dialect),
    ({ kind, text }) => kind === "symbol" && text === ";",
  );
  const syntax = syntaxOf(tokens);
  if (tokens.length === 0) throw refused("There is no SQL statement to run.");
  if (syntax.includes(";")) throw refused("Run one SQL statement at a time.");
  if (!isQuery(tokens, syntax, dialect)) throw refused(`The database is read-only here. ${ONLY_QUERIES}`);
  const clause = forbiddenClause(syntax, dialect);
  if (clause)
    throw refused(
      `The database is read-only here, and ${clause.toUpperCase()} writes or locks. ${ONLY_QUERIES}`,
    );

  return tokens.flatMap((token, at) => {
    if (!isName(token)) return [];
    const [followsDot, before] = [syntax[at - 1] === ".", tokens[at - 2]];
    const qualifier = followsDot && isName(before) ? before.text : undefined;
    const isCalled = syntax[at + 1] === "(" && !listsColumns(tokens, syntax, at + 1, dialect);
    return { name: token.text, qualifier, isCalled, followsDot };
  });
}
