import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Finds an outside program that some tests need. CI must have it; elsewhere those tests are left out. */
export function findProgram(name, howToGet, folders = []) {
  const path = [...folders, ...process.env.PATH.split(delimiter)]
    .map((folder) => join(folder, name))
    .find(isExecutable);
  if (path) return path;
  if (process.env.CI) throw new Error(`CI needs ${name}. ${howToGet}`);
  process.stderr.write(`Leaving out the tests that need ${name}. ${howToGet}\n`);
}
