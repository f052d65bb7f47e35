import { type AnyNode, parse } from "acorn";
import { full } from "acorn-walk";
import { transform } from "sucrase";
import type { CompiledWidget, WidgetProblem } from "../contract/custom-widgets.ts";

const MODULES = ["preact", "preact/hooks", "preact/jsx-runtime"];

const FORBIDDEN = new Set(
  `fetch XMLHttpRequest WebSocket WebTransport EventSource RTCPeerConnection Worker SharedWorker importScripts eval
  Function window self globalThis document navigator location history parent top opener open postMessage onmessage
  localStorage sessionStorage indexedDB caches`.split(/\s+/),
);

const PROBLEMS_SHOWN = 20;

const problemAt = (line: number | undefined, message: string): WidgetProblem => ({
  file: "widget.tsx",
  line,
  message,
});

function violationIn(node: AnyNode, declared: Set<string>): string | undefined {
  if (node.type === "ImportExpression") return "A widget cannot use import().";
  if (node.type === "Identifier" && FORBIDDEN.has(node.name) && !declared.has(node.name))
    return `A widget cannot use ${node.name}. It has its props and nothing else.`;
  if (node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "require") {
    const [name] = node.arguments;
    if (name?.type !== "Literal" || !MODULES.includes(String(name.value)))
      return "A widget can import only preact and preact/hooks.";
  }
  const setsHtml =
    node.type === "Property" && node.key.type === "Identifier" && node.key.name === "dangerouslySetInnerHTML";
  return setsHtml ? "A widget cannot use dangerouslySetInnerHTML." : undefined;
}

/**
 * Warns the author early about code that will not work. It ignores scope and is not a security check: the frame's
 * sandbox is.
 */
function scan(code: string): WidgetProblem[] {
  const tree = parse(code, { ecmaVersion: "latest", locations: true });
  const nodes: AnyNode[] = [];
  const declared = new Set<string>();
  // Names such as `top` and `parent` are fine for an author's own variables.
  const declare = (pattern: AnyNode | null | undefined): void => {
    if (pattern?.type === "Identifier") declared.add(pattern.name);
    if (pattern?.type === "AssignmentPattern") declare(pattern.left);
    if (pattern?.type === "RestElement") declare(pattern.argument);
    if (pattern?.type === "Property") declare(pattern.value);
    if (pattern?.type === "ArrayPattern") pattern.elements.forEach(declare);
    if (pattern?.type === "ObjectPattern") pattern.properties.forEach(declare);
  };
  full(tree, (node) => {
    nodes.push(node);
    if ("id" in node) declare(node.id);
    if ("params" in node) node.params.forEach(declare);
  });
  return nodes
    .flatMap((node) => {
      const violation = violationIn(node, declared);
      return violation ? problemAt(node.loc?.start.line, violation) : [];
    })
    .slice(0, PROBLEMS_SHOWN);
}

/** Sucrase keeps each line where it was, so the output's line numbers are the source's. */
export function compileWidget(source: string): CompiledWidget {
  try {
    const { code } = transform(source, {
      transforms: ["typescript", "jsx", "imports"],
      jsxRuntime: "automatic",
      jsxImportSource: "preact",
      production: true,
      disableESTransforms: true,
      preserveDynamicImport: true,
    });
    return { code, problems: scan(code) };
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    return { problems: [problemAt(loc?.line, message.replace(/ \(\d+:\d+\)$/, ""))] };
  }
}
