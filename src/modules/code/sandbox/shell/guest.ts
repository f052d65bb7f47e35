// just-bash is JavaScript and burns no fuel. It counts its own steps and bytes, and the CPU limit does the rest.

import { Bash, InMemoryFs } from "just-bash/browser";
import { LIMITS } from "../../../../shared/limits.ts";
import { type CodeFile, STOPPED, WORK_FOLDER } from "../../contract/code.ts";
import { CODE_LIMITS } from "../../contract/limits.ts";
import { defineGuest } from "../guest.ts";
import { adviceOnMissingCommand } from "./missing-commands.ts";
import { yq } from "./yq.ts";

/** Enough steps for a line-by-line pass over the largest result. */
const STEPS = 1_000_000;

const EXECUTION_LIMITS = {
  maxExecutionTimeMs: LIMITS.codeMs,
  maxLiveBytes: CODE_LIMITS.codeMemoryBytes,
  maxStringLength: CODE_LIMITS.codeFileBytes,
  maxOutputSize: CODE_LIMITS.codeMemoryBytes,
  maxArrayElements: STEPS,
  maxLoopIterations: STEPS,
  maxSedIterations: STEPS,
  maxAwkIterations: STEPS,
  maxJqIterations: STEPS,
};

/** just-bash's words for its limits, and ours. */
const LIMIT_MESSAGES: [RegExp, string][] = [
  [/ENOSPC/, STOPPED.disk],
  [/output size/, STOPPED.output],
  [/(string length|string concatenation|live bytes?|array).*(limit|exceeded)/i, STOPPED.memory],
  [/range expansion limit/, "cut has too many fields to pick. Use awk or Python."],
  [/maximum recursion depth/, STOPPED.stack],
  [/too many (commands|iterations)|exceeded.*(deadline|iterations)|work.*limit exceeded/, STOPPED.time],
];

function explain(exitCode: number, stderr: string): string | undefined {
  if (exitCode === 0) return undefined;
  const lastLine = stderr.trimEnd().slice(-500).split("\n").at(-1) ?? "";
  const limit = LIMIT_MESSAGES.find(([pattern]) => pattern.test(lastLine));
  return (
    limit?.[1] ??
    `Exited with status ${exitCode}. ${lastLine}\n${adviceOnMissingCommand(stderr) ?? ""}`.trim()
  );
}

async function workFiles(fs: InMemoryFs): Promise<CodeFile[]> {
  const files: CodeFile[] = [];
  for (const path of fs.getAllPaths()) {
    if (path.startsWith(`${WORK_FOLDER}/`) && (await fs.lstat(path)).isFile)
      files.push({ name: path.slice(WORK_FOLDER.length + 1), bytes: await fs.readFileBuffer(path) });
  }
  return files;
}

export default defineGuest(async ({ code, files }, budget) => {
  const inputBytes = files.reduce((size, { bytes }) => size + bytes.length, 0);
  const fs = new InMemoryFs(
    Object.fromEntries(files.map(({ name, bytes }) => [`${WORK_FOLDER}/${name}`, bytes])),
    { maxTotalBytes: inputBytes + CODE_LIMITS.codeFileBytes },
  );
  for (const folder of [WORK_FOLDER, "/tmp"]) fs.mkdirSync(folder, { recursive: true });
  const bash = new Bash({
    fs,
    cwd: WORK_FOLDER,
    executionLimits: EXECUTION_LIMITS,
    customCommands: [yq],
    sleep: async () => {},
  });

  const { stdout, stderr, exitCode } = await bash
    .exec(code, { rawScript: true })
    .catch((error: Error) => ({ stdout: "", stderr: error.message, exitCode: 1 }));
  const encoder = new TextEncoder();
  budget.print("stdout", encoder.encode(stdout));
  budget.print("stderr", encoder.encode(stderr));
  const made = await workFiles(fs);
  // Hard links count once on the in-memory disk, but each comes back as a full copy, so the total is checked.
  budget.spend(
    "disk",
    made.reduce((size, { bytes }) => size + bytes.length, -inputBytes),
  );
  return { failure: explain(exitCode, stderr), files: made };
});
