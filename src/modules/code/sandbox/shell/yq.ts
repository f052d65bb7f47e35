// yq, which just-bash leaves out of its browser bundle: YAML in and out, around its own jq.

import { CORE_SCHEMA, dump, loadAll, mergeTag } from "js-yaml";
import { defineCommand, type ExecResult, type ResolvedCommandContext } from "just-bash/browser";
import { STOPPED } from "../../contract/code.ts";
import { CODE_LIMITS } from "../../contract/limits.ts";

const USAGE = `Usage: yq [-o yaml|json] [-r] [-c] [-e] [-s] [-n] [-i] [--arg NAME VALUE] [FILTER] [FILE...]
FILTER is in jq's language. Comments and anchors are not kept.`;

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);

/** The two programs named yq differ in their flags, and both sets are taken where they do not clash. */
const LONG_FLAGS = new Map(
  Object.entries({
    "--raw-output": "-r",
    "--compact-output": "-c",
    "--exit-status": "-e",
    "--slurp": "-s",
    "--null-input": "-n",
    "--inplace": "-i",
    "--in-place": "-i",
    "--yaml-output": "-y",
    "--prettyPrint": "-P",
    "--no-doc": "-N",
  }),
);

interface Call {
  flags: Set<string>;
  variables: string[];
  operands: string[];
}

function parseArguments(args: string[]): Call {
  const call: Call = { flags: new Set(), variables: [], operands: [] };
  const rest = args.slice(/^(e|eval)$/.test(args[0] ?? "") ? 1 : 0);
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const arg = LONG_FLAGS.get(word) ?? word;
    const [, option, attached] = /^(-[oI]|--output-format|--indent)=?(.*)$/.exec(arg) ?? [];
    if (option) {
      const value = attached || rest.shift() || "";
      if (/^(-I|--indent)$/.test(option)) call.flags.add(value === "0" ? "c" : "P");
      else if (/^(j|json|y|yaml)$/.test(value)) call.flags.add(value.charAt(0));
      else throw new Error(`the output can be yaml or json, and not "${value}"`);
    } else if (/^--arg(json)?$/.test(arg)) call.variables.push(arg, ...rest.splice(0, 2));
    else if (/^-[rcesniyjPNM]+$/.test(arg)) for (const flag of arg.slice(1)) call.flags.add(flag);
    else if (/^-./.test(arg)) throw new Error(`there is no option ${arg}; see yq --help`);
    else call.operands.push(arg);
  }
  return call;
}

/** Aliases can make a short text into a vast value, so its size is counted as it is written. */
function toJsonLines(yaml: string): string {
  let size = 0;
  const count = (key: string, value: unknown): unknown => {
    size += key.length + (typeof value === "string" ? value.length : 0) + 8;
    if (size > CODE_LIMITS.codeFileBytes) throw new Error(STOPPED.memory);
    return value;
  };
  return loadAll(yaml, { schema: SCHEMA })
    .map((document) => `${JSON.stringify(document ?? null, count)}\n`)
    .join("");
}

function format(values: unknown[], flags: Set<string>): string {
  const isJson = !flags.has("y") && (flags.has("j") || flags.has("c"));
  const isCollection = (value: unknown): boolean => typeof value === "object" && value !== null;
  return values
    .map((value, at) => {
      if (typeof value === "string" && (!isJson || flags.has("r"))) return `${value}\n`;
      if (isJson) return `${JSON.stringify(value, null, flags.has("c") ? 0 : 2)}\n`;
      const startsDocument = at > 0 && isCollection(value) && !flags.has("N");
      return (startsDocument ? "---\n" : "") + dump(value, { lineWidth: -1 });
    })
    .join("");
}

async function run(args: string[], { fs, cwd, stdin, exec }: ResolvedCommandContext): Promise<ExecResult> {
  if (args.some((arg) => /^(-h|--help|-V|--version)$/.test(arg)))
    return { stdout: `${USAGE}\n`, stderr: "", exitCode: 0 };
  const { flags, variables, operands } = parseArguments(args);
  const pathOf = (name: string): string => fs.resolvePath(cwd, name);
  const [first = "."] = operands;
  const startsWithFile = (await fs.stat(pathOf(first)).catch(() => undefined))?.isFile;
  const [filter = ".", ...files] = startsWithFile ? [".", ...operands] : operands;
  if (flags.has("i") && files.length !== 1) throw new Error("-i takes exactly one file");

  // Standard input has one character for each byte.
  const piped = (): string =>
    new TextDecoder().decode(Uint8Array.from(String(stdin), (char) => char.charCodeAt(0)));
  const texts = await Promise.all(
    (files.length > 0 ? files : ["-"]).map((name) => (name === "-" ? piped() : fs.readFile(pathOf(name)))),
  );
  const passed = [..."esn"].filter((flag) => flags.has(flag)).map((flag) => `-${flag}`);
  const result = await exec?.("jq", {
    cwd,
    args: ["-c", ...passed, ...variables, filter],
    stdin: texts.map(toJsonLines).join(""),
  });
  if (!result || result.stderr)
    throw new Error(`${result?.stderr.trim()} (filters here are in jq's language)`);
  const values = result.stdout.split("\n").filter(Boolean);
  const stdout = format(
    values.map((line) => JSON.parse(line)),
    flags,
  );
  if (flags.has("i") && result.exitCode === 0) await fs.writeFile(pathOf(files[0] as string), stdout);
  return { stdout: flags.has("i") ? "" : stdout, stdoutKind: "text", stderr: "", exitCode: result.exitCode };
}

export const yq = defineCommand("yq", (args, context) =>
  run(args, context).catch((error: Error) => ({
    stdout: "",
    stderr: `yq: ${error.message.split("\n")[0]}\n`,
    exitCode: 1,
  })),
);
