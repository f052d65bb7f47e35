// The static scan, which tells the user what is not allowed before any code runs. The isolate does the enforcing.
import type { Finding, Language, Scan, SyntaxProblem } from "../../contract/code.ts";
import { outlineJavaScript } from "./javascript.ts";
import type { Lead } from "./outline.ts";
import { outlinePython } from "./python.ts";
import { scanOutline } from "./rules.ts";
import { scanShell } from "./shell.ts";

const MAX_NESTING = 4;

async function read(
  language: Language,
  code: string,
): Promise<{ syntaxError?: SyntaxProblem; leads: Lead[] }> {
  try {
    if (language === "shell") return scanShell(code);
    const parsed = language === "python" ? await outlinePython(code) : outlineJavaScript(code);
    return "syntaxError" in parsed ? { ...parsed, leads: [] } : { leads: scanOutline(parsed, language) };
  } catch (error) {
    // The parser ran out of stack or fuel. Code that cannot be scanned is refused.
    if (!(error instanceof RangeError || /^RuntimeError: unreachable/.test(String(error)))) throw error;
    return { syntaxError: { line: 1, message: "the code is nested too deeply" }, leads: [] };
  }
}

export async function scan(language: Language, code: string, nesting = 0): Promise<Scan> {
  const { syntaxError, leads } = await read(language, code);
  const findings = new Map<string, Finding>();
  const add = (finding: Finding): unknown => findings.set(`${finding.line} ${finding.what}`, finding);
  for (const lead of leads) {
    if (lead.kind !== "code") add(lead);
    else if (nesting < MAX_NESTING) {
      const inner = await scan(lead.language, lead.code, nesting + 1);
      for (const finding of inner.findings) add({ ...finding, line: lead.line });
    }
  }
  return { syntaxError, findings: [...findings.values()].sort((a, b) => a.line - b.line) };
}
