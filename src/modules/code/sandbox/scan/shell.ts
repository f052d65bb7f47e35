import { type Assignment, type Command, forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import type { SyntaxProblem } from "../../contract/code.ts";
import { scanCommand } from "./commands.ts";
import type { Lead } from "./outline.ts";

const VARIABLE = /\$\{(\w+)(?:\[[@*]\]|:?-[^{}]*)?\}|\$(\w+)/g;
const MAX_WORDS = 1000;

const valuesOf = ({ value }: Assignment): readonly Word[] =>
  value.type === "Word" ? [value] : value.elements;

/** Returns a function from a position in the script to its line number. */
function lineFinder(code: string): (position: number) => number {
  const breaks = [...code.trimEnd().matchAll(/\n/g)].map(({ index }) => index);
  return (position) => breaks.findLastIndex((at) => at < position) + 2;
}

export function scanShell(code: string): { syntaxError?: SyntaxProblem; leads: Lead[] } {
  const lineAt = lineFinder(code);
  const problems: SyntaxProblem[] = [];
  const leads: Lead[] = [];
  /** The words last assigned to each variable, before the current command. */
  const variables = new Map<string, string[]>();

  function expand({ text, value }: Word): string[] {
    if (text.startsWith("'")) return [value];
    const [whole, braced, bare] = [...value.matchAll(VARIABLE)][0] ?? [];
    const known = variables.get(braced ?? bare ?? "");
    if (known && whole === value)
      return text.startsWith('"') ? known : known.flatMap((one) => one.split(/\s+/));
    const filled = value.replace(VARIABLE, (all, a, b) => variables.get(a ?? b)?.join(" ") ?? all);
    return [filled.slice(0, code.length)];
  }

  function visitCommand({ name, args, redirects }: Command, line: number): void {
    const words = [...(name ? [name] : []), ...args].flatMap((arg) =>
      arg.type === "Word" ? expand(arg) : [arg.text],
    );
    const input = redirects.flatMap((redirect) => {
      if (redirect.type === "HereDoc") return [redirect.body.text];
      return redirect.type === "HereString" && redirect.target ? expand(redirect.target) : [];
    });
    leads.push(...scanCommand({ words, input, line }));
  }

  /** `outerLine` is set inside escaped backticks, whose positions count from their own start. */
  function visit(node: SyntaxNode, outerLine?: number): void {
    const lineOf = (position: number): number => outerLine ?? lineAt(position);
    if (node.type === "Script")
      problems.push(...(node.errors ?? []).map(({ pos, message }) => ({ line: lineOf(pos), message })));
    if (node.type === "Command") visitCommand(node, lineOf(node.pos));
    if (node.type === "Assignment") {
      const earlier = (node.append && variables.get(node.name)) || [];
      variables.set(node.name, [...earlier, ...valuesOf(node).flatMap(expand)].slice(0, MAX_WORDS));
    }
    if (node.type === "Redirect" && /^\/dev\/(tcp|udp)\//.test(node.target?.value ?? ""))
      leads.push({ kind: "socket", what: "Opens a socket through /dev", line: lineOf(node.pos) });
    forEachChild(node, (child) =>
      visit(child, child.type === "Script" && child.source !== undefined ? lineOf(node.pos) : outerLine),
    );
  }

  visit(parse(code));
  return { syntaxError: problems.sort((a, b) => a.line - b.line)[0], leads };
}
