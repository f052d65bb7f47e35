// Python and JavaScript are reduced to the same outline, so that one resolver and one set of rules serve both.
import type { Finding, Language, SyntaxProblem } from "../../contract/code.ts";

export type Fields = [name: string, value: Term][];

/** The name of a field that stands for `**options` or `...options`. */
export const SPREAD = "**";

export interface Call {
  kind: "call";
  callee: Term;
  args: Term[];
  named: Fields;
  line: number;
}

export type Term =
  | Call
  | { kind: "name"; name: string }
  | { kind: "import"; path: string }
  | { kind: "member"; of: Term; key: Term }
  | { kind: "text"; text: string }
  | { kind: "join"; parts: Term[] }
  | { kind: "list"; items: Term[] }
  | { kind: "record"; fields: Fields }
  | { kind: "either"; options: Term[] }
  | { kind: "nothing" }
  | { kind: "unknown" };

export interface Outline {
  bindings: [target: Term, value: Term][];
  functions: { name: string; parameters: string[]; returns: Term[] }[];
  calls: Call[];
}

export type Parsed = Outline | { syntaxError: SyntaxProblem };

export const UNKNOWN: Term = { kind: "unknown" };
export const text = (value: string): Term => ({ kind: "text", text: value });
export const member = (of: Term, key: string): Term => ({ kind: "member", of, key: text(key) });

/** A finding, or code within the code, such as what `os.system` or `bash -c` is given. */
export type Lead = Finding | { kind: "code"; language: Language; code: string; line: number };

export const isMutatingMethod = (method: string): boolean => /^(post|put|patch|delete)$/i.test(method);

export const httpMutation = (client: string, method: string, line: number): Finding => ({
  kind: "http_mutation",
  what: `HTTP mutation via ${client} (${method.toUpperCase()})`,
  line,
});

export const unknownMethod = (client: string, line: number): Finding => ({
  kind: "http_unknown",
  what: `Makes an HTTP request via ${client}, with a method that is not known until it runs`,
  line,
});

const SQL_NOISE = /'[^']*'|--.*|\/\*.*?\*\//g;
const DESTRUCTIVE_SQL =
  /\b(drop\s+(?:table|database|schema|view|index|column)|delete\s+from|truncate(?=\s+\w)|update(?=\s+\S{1,200}\s+set\b))/i;

export function destructiveSql(sql: string, line: number): Finding[] {
  const verb = DESTRUCTIVE_SQL.exec(sql.replace(SQL_NOISE, " "))?.[1];
  return verb
    ? [{ kind: "sql", what: `Runs destructive SQL (${verb.toUpperCase().replace(/\s+/, " ")})`, line }]
    : [];
}
