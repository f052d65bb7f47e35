import { attempt } from "es-toolkit";
import { unpasted, yamlProblem } from "../../../../shared/pasted-yaml.ts";

// To YAML, an unquoted {{name}} is a map. So a placeholder's punctuation is swapped for Unicode noncharacters while the
// text is parsed, one for one, which keeps the positions in error messages right.
const PLACEHOLDER = /\{\{[^{}\n"]*\}\}/g;
const PUNCTUATION = "{}[],:#";
const FIRST_MASK = 0xfdd0;

const mask = (text: string): string =>
  text.replace(PLACEHOLDER, (placeholder) =>
    placeholder.replace(/[{}[\],:#]/g, (mark) => String.fromCharCode(FIRST_MASK + PUNCTUATION.indexOf(mark))),
  );

const unmask = (text: string): string =>
  text.replace(/[\ufdd0-\ufdd6]/g, (masked) => PUNCTUATION.charAt(masked.charCodeAt(0) - FIRST_MASK));

/** Whether a number would be sent as something else than was written, as 007 or an id of twenty digits would. */
const losesDigits = (value: number, source: string): boolean =>
  /^[-+]?0\d/.test(source) ||
  !Number.isFinite(value) ||
  (Number.isInteger(value) && !Number.isSafeInteger(value));

/** Reads a plan's YAML or JSON. Throws an error that is worded for the user. */
export async function parsePlanText(text: string): Promise<unknown> {
  // Bundled, this CommonJS package has only a default export.
  const { parseDocument, visit } = (await import("yaml")).default;
  const [notJson] = attempt(() => JSON.parse(text));
  const source = notJson ? mask(unpasted(text.replace(/\r\n?/g, "\n"))) : text;
  const document = parseDocument(source, { merge: true, stringKeys: true, logLevel: "error" });
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw new Error(yamlProblem(text, unmask(problem.message.replace(/:?\n.*/s, ""))));
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === "string") node.value = unmask(node.value);
      else if (typeof node.value === "number" && losesDigits(node.value, node.source ?? ""))
        node.value = node.source;
    },
  });
  return document.toJS({ maxAliasCount: 10_000 });
}
