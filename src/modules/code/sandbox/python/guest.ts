import { STOPPED, WORK_FOLDER } from "../../contract/code.ts";
import { defineGuest } from "../guest.ts";
import { openArchives } from "./archives.ts";
import { captureOutput, filesUnder, limitDisk } from "./disk.ts";
import { restrict } from "./host-calls.ts";
import { startPython } from "./interpreter.ts";
import { PYTHON } from "./parts.ts";
import timeZones from "./zoneinfo.bin";

/** Lasts from 4 s to the time limit, depending on the work. See docs/sandbox.md. */
const FUEL = 1_500_000_000n;

const SOURCE = "/lib/main.py";
const FAILURE = "/lib/failure.txt";

// `_packages.py` and `_advice.py` know these too.
const SITE = "/lib/python3.14/site-packages";
const LISTING = "/lib/packages.json";
const WANTED = "/lib/wanted.txt";
const TIME_ZONES = "/usr/share/zoneinfo";

const explain = (traceback: string): string | undefined =>
  /^MemoryError\b/m.test(traceback) ? `${STOPPED.memory}\n${traceback}` : traceback || undefined;

export default defineGuest(async ({ code, files, packages, archives = [] }, budget) => {
  let hasStarted = false;
  const { fs, fuel, execute } = await startPython(PYTHON, (name, call) => {
    const restricted = restrict(name, call, budget);
    return (...args) => (hasStarted ? restricted : call)(...args);
  });
  const readText = (path: string): string => new TextDecoder().decode(fs.readFile(path));
  fs.mkdirTree(WORK_FOLDER);
  fs.chdir(WORK_FOLDER);
  for (const { name, bytes } of files) fs.writeFile(name, bytes);
  fs.writeFile(SOURCE, code);
  fs.writeFile(LISTING, JSON.stringify(packages ?? []));
  fs.writeFile(WANTED, "");
  const { mount, mountOnDemand } = openArchives(fs, budget);
  mount(SITE, archives);
  mountOnDemand(TIME_ZONES, new Uint8Array(timeZones));
  captureOutput(fs, budget);
  limitDisk(fs, budget);

  budget.fill(fuel, FUEL);
  hasStarted = true;
  try {
    execute(`_runner.run("${SOURCE}", "${FAILURE}")`);
  } catch (error) {
    const wanted = readText(WANTED).split(" ");
    const needs = packages?.filter(({ name }) => wanted.includes(name)).map(({ name }) => name);
    if (!needs?.length) throw error;
    return { failure: undefined, files: [], needs };
  }
  return { failure: explain(readText(FAILURE)), files: filesUnder(fs, WORK_FOLDER) };
});
