import { STOPPED, WORK_FOLDER } from "../../contract/code.ts";
import { defineGuest } from "../guest.ts";
import { captureOutput, filesUnder, limitDisk } from "./disk.ts";
import { restrict } from "./host-calls.ts";
import { startPython } from "./interpreter.ts";
import { PYTHON } from "./parts.ts";

/** Lasts from 4 s to the time limit, depending on the work. See docs/sandbox.md. */
const FUEL = 1_500_000_000n;

const SOURCE = "/lib/main.py";
const FAILURE = "/lib/failure.txt";

function explain(traceback: string): string | undefined {
  if (/^MemoryError\b/m.test(traceback)) return `${STOPPED.memory}\n${traceback}`;
  if (/\b(gaierror|URLError|urlopen error)\b|socket\.py/.test(traceback))
    return `${traceback}\nThe sandbox has no network. Use api_request, and pass its result_id in inputs.`;
  return traceback || undefined;
}

export default defineGuest(async ({ code, files }, budget) => {
  let hasStarted = false;
  const { fs, fuel, execute } = await startPython(PYTHON, (name, call) => {
    const restricted = restrict(name, call, budget);
    return (...args) => (hasStarted ? restricted : call)(...args);
  });
  fs.mkdirTree(WORK_FOLDER);
  fs.chdir(WORK_FOLDER);
  for (const { name, bytes } of files) fs.writeFile(name, bytes);
  fs.writeFile(SOURCE, code);
  captureOutput(fs, budget);
  limitDisk(fs, budget);

  budget.fill(fuel, FUEL);
  hasStarted = true;
  execute(`_runner.run("${SOURCE}", "${FAILURE}")`);
  return {
    failure: explain(new TextDecoder().decode(fs.readFile(FAILURE))),
    files: filesUnder(fs, WORK_FOLDER),
  };
});
