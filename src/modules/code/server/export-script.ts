import { z } from "zod";
import { defineTool } from "../../../core/engine/tool.ts";
import { ApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { FileName } from "../../../shared/files.ts";
import { saveFile } from "../../files/server/index.ts";
import { Language } from "../contract/code.ts";
import { Code, describeFindings, requireValidSyntax, scanCode } from "./code-worker.ts";
import { addressWarnings, passwordWarnings } from "./script-warnings.ts";

const SIGNS: [Language, extension: RegExp, shebang: RegExp][] = [
  ["shell", /\.(ba)?sh$/i, /^#!.*\b(ba|da)?sh\b/],
  ["python", /\.py$/i, /^#!.*\bpython/],
  ["javascript", /\.[cm]?js$/i, /^#!.*\bnode\b/],
];

/** A model often wraps a whole script as it would in an answer. */
const FENCED = /^\s{0,9}```\w*\n(.*\n)```\s{0,9}$/s;

function languageOf(name: string, code: string): Language {
  const signs =
    SIGNS.find(([, extension]) => extension.test(name)) ?? SIGNS.find(([, , shebang]) => shebang.test(code));
  if (signs) return signs[0];
  throw new ApiError(
    "invalid_request",
    "Give the script's language, or a name that ends in .sh, .py or .js.",
  );
}

export const exportScript = defineTool({
  name: "export_script",
  description:
    "Save a script for the user to download, as exports/scripts/NAME. It is checked and never run. A syntax error is refused with its line. Returns the file, and warnings about addresses outside the inventory, embedded passwords, HTTP writes, connections and destructive SQL.",
  schema: z.object({
    name: z.string().max(200).describe("A file name with its extension, such as rotate-logs.sh"),
    language: Language.optional().describe("Taken from the name if left out"),
    code: Code,
  }),
  effect: "read",
  async run(args, context) {
    const name = parseOrRefuse(FileName, args.name);
    // bash takes a carriage return for part of the command, and a byte order mark hides the shebang.
    const code = args.code
      .replace(/^\ufeff/, "")
      .replaceAll("\r\n", "\n")
      .replace(FENCED, "$1")
      .replace(/(?<!\n)$/, "\n");
    const language = args.language ?? languageOf(name, code);
    const scan = await scanCode(context, language, code);
    requireValidSyntax(scan);
    const warnings = [
      ...(await addressWarnings(context, code)),
      ...passwordWarnings(code, language === "shell"),
      ...describeFindings(scan.findings),
    ];
    return {
      file: await saveFile(context, { kind: "export", folder: "scripts", name, bytes: code }),
      warnings,
    };
  },
});
