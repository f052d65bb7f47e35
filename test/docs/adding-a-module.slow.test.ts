// Follows the guide in a copy of the checkout, so that it cannot drift from the code.
import { execFile, execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";

const guide = readFileSync("docs/adding-a-module.md", "utf8");

function copyOfCheckout() {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-module-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard"], { encoding: "utf8" });
  for (const path of files.split("\0").filter(existsSync)) cpSync(path, join(folder, path));
  for (const name of ["node_modules", ".cache"]) symlinkSync(resolve(name), join(folder, name));
  return folder;
}

test("the guide's module passes the checks and its tests", { timeout: 600_000 }, async () => {
  const folder = copyOfCheckout();
  for (const [, path, code] of guide.matchAll(/^```tsx?\n\/\/ (\S+)\n(.*?)^```/gms)) {
    expect(path).toMatch(/^(src\/modules|web\/src|test)\/bookmarks\//);
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), code);
  }
  for (const [, list, line] of guide.matchAll(/^\| `(\S+)` +\| `(import .*)`/gm)) {
    const source = readFileSync(join(folder, list), "utf8");
    writeFileSync(join(folder, list), `${line}\n${source.replace("  admin,\n", "$&  bookmarks,\n")}`);
  }

  const commands = /^```sh\n(npm run migrations.*?)\n```/ms.exec(guide)[1];
  const env = { ...process.env, NO_COLOR: "1" };
  const { stdout, code } = await promisify(execFile)("bash", ["-ec", commands], { cwd: folder, env }).catch(
    (error) => ({ ...error, stdout: error.stdout + error.stderr }),
  );
  expect(code, stdout).toBeUndefined();
  expect(stdout).toMatch(/Test Files +2 passed/);
});
