// Works out what a term may stand for. It ignores order and scope: a name may be anything ever assigned to it.
import { type Call, member, type Outline, SPREAD, type Term, UNKNOWN } from "./outline.ts";

/** An `import` here is a dotted path from a module or a global, such as `requests.Session.post`. */
export type Value = Extract<Term, { kind: "import" | "text" | "list" | "record" | "nothing" | "unknown" }>;

export type Resolve = (term: Term) => Value[];

/** Stands for the part of a text that is not known. */
export const GAP = "\u{fffd}";

const MAX_VALUES = 64;
const MAX_TEXT_CHARS = 20_000;

const IMPORTERS = ["require", "__import__", "importlib.import_module"];
const GLOBAL_PREFIX = /^(node:|(globalThis|window|self|global|builtins)\.)/;
const STRING_METHODS = ["upper", "lower", "strip", "format", "encode", "toUpperCase", "toLowerCase", "trim"];

const path = (dotted: string): Value => ({ kind: "import", path: dotted.replace(GLOBAL_PREFIX, "") });

export const textsOf = (values: Value[]): string[] =>
  values.flatMap((v) => (v.kind === "text" ? [v.text] : []));
export const pathsOf = (values: Value[]): string[] =>
  values.flatMap((v) => (v.kind === "import" ? [v.path] : []));

/** How a name or an attribute is written, such as `self.session`. */
export function spelling(term: Term): string | undefined {
  if (term.kind === "name") return term.name;
  if (term.kind !== "member" || term.key.kind !== "text") return undefined;
  const owner = spelling(term.of);
  return owner && `${owner}.${term.key.text}`;
}

const functionName = ({ callee }: Call): string | undefined =>
  spelling(callee)?.replace(/^(self|this)\./, "");

function bindingsOf({ bindings, functions, calls }: Outline): Map<string, Term[]> {
  const bound = new Map<string, Term[]>();
  const bind = (name: string | undefined, value: Term): void => {
    if (name) bound.set(name, [...(bound.get(name) ?? []), value]);
  };
  for (const [target, value] of bindings) bind(spelling(target), value);
  const callsTo = Map.groupBy(calls, functionName);
  for (const { name, parameters, returns } of functions) {
    bind(name, UNKNOWN);
    for (const value of returns) bind(`${name}()`, value);
    const own = parameters.filter((parameter) => parameter !== "self");
    for (const { args, named } of callsTo.get(name) ?? []) {
      for (const [index, arg] of args.entries()) bind(own[index], arg);
      for (const [key, arg] of named) bind(key, arg);
    }
  }
  return bound;
}

export function createResolver(outline: Outline): Resolve {
  const bound = bindingsOf(outline);
  const known = new Map<Term, Value[]>();
  const assignedTo = (name = ""): Value[] => (bound.get(name) ?? []).flatMap(resolve);

  function fieldOf(owner: Value, key: string | undefined): Value[] {
    if (owner.kind === "import") return [key === undefined ? owner : path(`${owner.path}.${key}`)];
    if (owner.kind === "list")
      return owner.items.filter((_, at) => !key || key === String(at)).flatMap(resolve);
    if (owner.kind !== "record") return [{ kind: "unknown" }];
    return owner.fields.flatMap(([name, value]) => {
      if (name === SPREAD) return key ? spreadField(value, key) : [];
      return key === undefined || name === key ? resolve(value) : [];
    });
  }

  /** Caches the member terms made here, since `resolve` detects a cycle by meeting the same object again. */
  const spreadFields = new Map<Term, Map<string, Term>>();
  function spreadField(source: Term, key: string): Value[] {
    const terms = spreadFields.get(source) ?? new Map<string, Term>();
    const term = terms.get(key) ?? member(source, key);
    spreadFields.set(source, terms.set(key, term));
    return resolve(term);
  }

  /** What a call returns keeps the callee's path, so that a session is known by the class that made it. */
  function resultOf(call: Call): Value[] {
    const { callee, args } = call;
    if (callee.kind === "member" && STRING_METHODS.includes(textsOf(resolve(callee.key))[0] ?? ""))
      return resolve(callee.of);
    const first = resolve(args[0] ?? UNKNOWN);
    const made = pathsOf(resolve(callee)).flatMap((dotted) => {
      if (IMPORTERS.includes(dotted)) return textsOf(first).map(path);
      return ["functools.partial", "sqlalchemy.text"].includes(dotted)
        ? first
        : [path(dotted.replace(/\.bind$/, ""))];
    });
    const results = [...made, ...assignedTo(`${functionName(call)}()`)];
    return results.length > 0 ? results : [{ kind: "unknown" }];
  }

  function joined(parts: Term[]): Value[] {
    let texts = [""];
    for (const part of parts) {
      const options = textsOf(resolve(part));
      texts = texts
        .flatMap((start) =>
          (options.length > 0 ? options : [GAP]).map((end) => (start + end).slice(0, MAX_TEXT_CHARS)),
        )
        .slice(0, MAX_VALUES);
    }
    return texts.map((text) => ({ kind: "text", text }));
  }

  function evaluate(term: Term): Value[] {
    switch (term.kind) {
      case "name": {
        if (bound.has(term.name)) return assignedTo(term.name);
        // An undefined name is taken for a global, or for a name that `import *` brought in.
        return [path(term.name), ...pathsOf(assignedTo("*")).map((module) => path(`${module}.${term.name}`))];
      }
      case "member": {
        const keys = textsOf(resolve(term.key));
        const fields = resolve(term.of).flatMap((owner) =>
          (keys.length > 0 ? keys : [undefined]).flatMap((key) => fieldOf(owner, key)),
        );
        return [...assignedTo(spelling(term)), ...fields];
      }
      case "import":
        return [path(term.path)];
      case "call":
        return resultOf(term);
      case "join":
        return joined(term.parts);
      case "either":
        return term.options.flatMap(resolve);
      default:
        return [term];
    }
  }

  const identity = (value: Value): unknown =>
    value.kind === "list" || value.kind === "record" ? value : JSON.stringify(value);

  function resolve(term: Term): Value[] {
    const earlier = known.get(term);
    if (earlier) return earlier;
    known.set(term, []);
    const values = [...new Map(evaluate(term).map((value) => [identity(value), value])).values()];
    known.set(term, values.slice(0, MAX_VALUES));
    return resolve(term);
  }
  return resolve;
}
