import { type AnyNode, type Function as FunctionNode, type Options, parse } from "acorn";
import { full } from "acorn-walk";
import {
  type Fields,
  member,
  type Outline,
  type Parsed,
  SPREAD,
  type Term,
  text,
  UNKNOWN,
} from "./outline.ts";

const MAX_DEPTH = 16;
const OPTIONS: Options = { ecmaVersion: "latest", locations: true, allowAwaitOutsideFunction: true };

const name = (identifier: string): Term => ({ kind: "name", name: identifier });

function keyOf(key: AnyNode, computed = false): string {
  if (key.type === "Identifier" && !computed) return key.name;
  return key.type === "Literal" ? String(key.value) : "";
}

function termOf(node: AnyNode | null | undefined, depth = 0): Term {
  const inner = (child: AnyNode | null | undefined): Term =>
    depth < MAX_DEPTH ? termOf(child, depth + 1) : UNKNOWN;
  const line = node?.loc?.start.line ?? 1;
  switch (node?.type) {
    case "Identifier":
      return node.name === "undefined" ? { kind: "nothing" } : name(node.name);
    case "ThisExpression":
      return name("this");
    case "Literal":
      return typeof node.value === "string" ? text(node.value) : UNKNOWN;
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap(({ value, tail }, at) => [
        text(value.cooked ?? ""),
        ...(tail ? [] : [inner(node.expressions[at])]),
      ]);
      return { kind: "join", parts };
    }
    case "BinaryExpression":
      return node.operator === "+" ? { kind: "join", parts: [inner(node.left), inner(node.right)] } : UNKNOWN;
    case "MemberExpression":
      return {
        kind: "member",
        of: inner(node.object),
        key: node.computed ? inner(node.property) : text(keyOf(node.property)),
      };
    case "CallExpression":
    case "NewExpression":
      return { kind: "call", callee: inner(node.callee), args: node.arguments.map(inner), named: [], line };
    case "ImportExpression":
      return { kind: "call", callee: name("require"), args: [inner(node.source)], named: [], line };
    case "AwaitExpression":
      return inner(node.argument);
    case "ChainExpression":
      return inner(node.expression);
    case "SequenceExpression":
      return inner(node.expressions.at(-1));
    case "ArrayExpression":
      return { kind: "list", items: node.elements.map(inner) };
    case "ObjectExpression": {
      const fields: Fields = node.properties.map((field) =>
        field.type === "Property"
          ? [keyOf(field.key, field.computed), inner(field.value)]
          : [SPREAD, inner(field.argument)],
      );
      return { kind: "record", fields };
    }
    case "ConditionalExpression":
      return { kind: "either", options: [inner(node.consequent), inner(node.alternate)] };
    case "LogicalExpression":
      return { kind: "either", options: [inner(node.left), inner(node.right)] };
    default:
      return UNKNOWN;
  }
}

function assigned(target: AnyNode | null, value: Term): Outline["bindings"] {
  switch (target?.type) {
    case "ObjectPattern":
      return target.properties.flatMap((field) =>
        field.type === "Property"
          ? assigned(field.value, member(value, keyOf(field.key)))
          : assigned(field.argument, value),
      );
    case "ArrayPattern":
      return target.elements.flatMap((item, at) => assigned(item, member(value, String(at))));
    case "AssignmentPattern":
      return assigned(target.left, { kind: "either", options: [value, termOf(target.right)] });
    default:
      return [[termOf(target), value]];
  }
}

function bindingsOf(node: AnyNode): Outline["bindings"] {
  switch (node.type) {
    case "ImportDeclaration":
      return node.specifiers.map((specifier) => {
        const module: Term = { kind: "import", path: String(node.source.value) };
        const value =
          specifier.type === "ImportSpecifier" ? member(module, keyOf(specifier.imported)) : module;
        return [name(specifier.local.name), value];
      });
    case "VariableDeclarator":
      return node.init ? assigned(node.id, termOf(node.init)) : [];
    case "AssignmentExpression":
      return assigned(node.left, termOf(node.right));
    case "ForOfStatement": {
      const target = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
      return assigned(target ?? null, { kind: "member", of: termOf(node.right), key: UNKNOWN });
    }
    case "ClassDeclaration":
      return assigned(node.id, termOf(node.superClass));
    default:
      return "params" in node ? node.params.flatMap((parameter) => assigned(parameter, UNKNOWN)) : [];
  }
}

function functionOf(id: AnyNode, { params, body }: FunctionNode): Outline["functions"][number] {
  const returns = body.type === "BlockStatement" ? [] : [termOf(body)];
  full(body, (node) => node.type === "ReturnStatement" && returns.push(termOf(node.argument)));
  const parameters = params.map((one) => keyOf(one.type === "AssignmentPattern" ? one.left : one));
  return { name: keyOf(id), parameters, returns };
}

type AcornError = SyntaxError & { pos: number; loc: { line: number } };

export function outlineJavaScript(code: string): Parsed {
  const errors: AcornError[] = [];
  for (const sourceType of ["script", "module"] as const) {
    try {
      return outlineOf(parse(code, { ...OPTIONS, sourceType }));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      errors.push(error as AcornError);
    }
  }
  // Report the error of whichever parse got further, as that is the source type that the author meant.
  const { loc, message } = errors.reduce((a, b) => (b.pos > a.pos ? b : a));
  return { syntaxError: { line: loc.line, message: message.replace(/ \(\d+:\d+\)$/, "") } };
}

function outlineOf(program: AnyNode): Outline {
  const outline: Outline = { bindings: [], functions: [], calls: [] };
  full(program, (node) => {
    outline.bindings.push(...bindingsOf(node));
    const term = node.type === "CallExpression" || node.type === "NewExpression" ? termOf(node) : UNKNOWN;
    if (term.kind === "call") outline.calls.push(term);
    if (node.type === "FunctionDeclaration" && node.id) outline.functions.push(functionOf(node.id, node));
    if (node.type === "VariableDeclarator" && node.init && "params" in node.init)
      outline.functions.push(functionOf(node.id, node.init));
  });
  return outline;
}
