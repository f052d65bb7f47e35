import { z } from "zod";
import { defineTool, HardBlock } from "../../../core/engine/tool.ts";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import type { Catalog } from "../../../shared/manifests.ts";
import { clip } from "../../../shared/text.ts";
import { Language, WORK_FOLDER } from "../contract/code.ts";
import { CODE_LIMITS } from "../contract/limits.ts";
import { Code, describeFindings, requireValidSyntax, runCode, scanCode } from "./code-worker.ts";
import { Inputs, readInputs } from "./inputs.ts";
import { saveOutputs } from "./outputs.ts";
import { describePackages, type PackageSummary, runPython } from "./python/run.ts";

const FAILURE_CHARS = 4000;

const NAME = "execute_in_sandbox";

const describe = (
  packages: string,
): string => `Run code in a fresh sandbox with no network, and get what it prints.
python has the standard library${packages ? ` and ${packages}` : " only"}: no pandas or numpy. javascript has require("fs"). shell has grep, sed, awk, jq, yq and the like.
Inputs are in ${WORK_FOLDER}. Files written there come back, a CSV with a result_id. Limits: ${LIMITS.codeMs / 1000} s, ${formatBytes(CODE_LIMITS.codeMemoryBytes)}.`;

/** The module's `names` puts them there. */
const packagesIn = ({ toolData }: Catalog): PackageSummary[] => (toolData?.[NAME] as PackageSummary[]) ?? [];

/** Cuts out the middle, since a traceback ends with the error. */
const shorten = (failure: string): string =>
  failure.length > FAILURE_CHARS
    ? `${clip(failure, FAILURE_CHARS / 2)}\n${failure.slice(-FAILURE_CHARS / 2).toWellFormed()}`
    : failure;

export const executeInSandbox = defineTool({
  name: NAME,
  description: describe(""),
  descriptionFor: (catalog) => describe(describePackages(packagesIn(catalog))),
  schema: z.object({
    code: Code,
    language: Language.default("python"),
    inputs: Inputs.optional().describe(
      'Files by name, from result or file ids: {"a.csv": "<id>"}. A result comes whole, as CSV or .json',
    ),
    network_isolation: z.boolean().optional(),
  }),
  // No skill has a use for it, so no model is shown it.
  argsForSkills: { network_isolation: [] },
  // It changes nothing outside its isolate, so it may be repeated after a crash.
  effect: "read",
  takesSecrets: true,

  async approvalReason({ code, language, network_isolation }, context) {
    const scan = await scanCode(context, language, code);
    const mutations = scan.findings.filter(({ kind }) => kind === "http_mutation");
    if (mutations.length > 0) {
      throw new HardBlock(
        `${describeFindings(mutations).join(" ")} None of the code ran, and no approval can allow it. Change a service with api_request.`,
      );
    }
    if (network_isolation === false) {
      throw new ApiError(
        "forbidden",
        "The sandbox's network isolation cannot be turned off. Call the service with api_request, and pass its result_id in inputs.",
      );
    }
    requireValidSyntax(scan);
    return scan.findings.length > 0
      ? `Run code in the sandbox. ${describeFindings(scan.findings).join(" ")}`
      : undefined;
  },

  async run({ code, language, inputs }, context) {
    const given = await readInputs(context, inputs);
    await context.spendQuota("sandbox_runs");
    const job = { code, files: given };
    const { failure, stdout, stderr, files } = await (language === "python"
      ? runPython(context, job, packagesIn(context.catalog))
      : runCode(context, language, job));
    const warnings = given.flatMap(({ note }) => note ?? []);
    return {
      ...(failure && { status: "error", reason: shorten(failure) }),
      stdout,
      stderr,
      ...(!failure && !stdout && !stderr && files.length === 0 && { note: "The output is empty." }),
      files: await saveOutputs(context, files, warnings.length > 0),
      ...(warnings.length > 0 && { complete: false, warnings }),
    };
  },
});
