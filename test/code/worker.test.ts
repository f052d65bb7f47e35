// The code worker by itself, where the scan can be tried without the isolate and the isolate without the scan.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { serveCodeSandbox } from "../../src/local/code-sandbox.ts";
import { pack, unpack } from "../../src/modules/code/contract/code.ts";
import { findProgram } from "../support/programs.ts";
import { ROOT } from "../support/server.ts";
import { INNOCENT, LESSER, MUTATIONS, SHELL_SCRIPTS } from "./samples.ts";
import { startTarget } from "./support.ts";

const target = await startTarget();
const sandbox = await serveCodeSandbox(join(ROOT, "dist", "code"));
afterAll(async () => {
  target.close();
  await sandbox.stop();
});

const aim = (code) => code.replaceAll("URL", target.url).replaceAll("PORT", target.port);
const post = (path, body) => fetch(new URL(path, sandbox.url), { method: "POST", body });
const scan = async (language, code) => (await post(`/scan/${language}`, aim(code))).json();
const run = async (language, code) =>
  unpack(await post(`/run/${language}`, pack({ code: aim(code), files: [] })));

const cases = (byLanguage) =>
  Object.entries(byLanguage).flatMap(([language, samples]) => samples.map((code) => [language, code]));

describe("the scan", () => {
  test.each(cases(MUTATIONS))("finds the HTTP mutation in %s: %j", async (language, code) => {
    expect((await scan(language, code)).findings.map(({ kind }) => kind)).toContain("http_mutation");
  });

  test.each(cases(INNOCENT))("finds nothing in %s: %j", async (language, code) => {
    expect(await scan(language, code)).toEqual({ findings: [] });
  });

  test.each(LESSER)("finds %s in %s: %j", async (kind, language, code) => {
    expect((await scan(language, code)).findings).toMatchObject([{ kind }]);
  });

  test.each([
    ["python", "x = 1\n\nif x\n  pass"],
    ["python", "x = 1\n\nreturn x"],
    ["javascript", "import fs from 'fs';\n\nlet = = 2"],
    ["shell", "echo a\n\necho $(if true; then)"],
  ])("gives the line of a syntax error in %s", async (language, code) => {
    expect((await scan(language, code)).syntaxError.line).toBe(3);
  });

  const bash = findProgram("bash", "Install it with the system's package manager.");
  test.runIf(bash).each(SHELL_SCRIPTS)("agrees with bash -n on %j", async (code) => {
    const isValid = spawnSync(bash, ["-n"], { input: `${code}\n` }).status === 0;
    expect((await scan("shell", `${code}\n`)).syntaxError === undefined).toBe(isValid);
  });
});

describe("the isolate", () => {
  test.each([
    ["python", 'import urllib.request as u; u.urlopen("URL", b"x")', /no network/],
    ["python", 'import socket; socket.socket().connect(("127.0.0.1", PORT))', /no network/],
    ["python", 'import subprocess; subprocess.run(["curl", "URL"])', /does not support processes/],
    ["python", 'import js; js.fetch("URL")', /No module named 'js'/],
    [
      "python",
      'import sys; del sys.modules["_ctypes"]; import ctypes; ctypes.CDLL(None).getpid()',
      /does not offer/,
    ],
    ["python", "import _pyodide_core", /does not offer/],
    ["javascript", 'await fetch("URL", { method: "POST" })', /no network/],
    ["javascript", 'import http from "node:http"; http.get("URL")', /has only fs/],
    ["shell", "curl -d x URL", /curl: command not found/],
  ])("keeps unscanned %s in: %s", async (language, code, failure) => {
    expect((await run(language, code)).failure).toMatch(failure);
    expect(target.connections).toBe(0);
  });

  test.each([
    [
      "python",
      'import json, os; print(hasattr(json, "mark"), os.path.exists("/tmp/mark")); json.mark = 1; open("/tmp/mark", "w")',
      "False False\n",
    ],
    [
      "python",
      'import os, shlex; f = open("/lib/python314.zip", "r+b"); f.write(bytes(os.path.getsize(f.name))); print("ok")',
      "ok\n",
    ],
    [
      "javascript",
      'console.log(Array.mark, fs.existsSync("/tmp/mark")); Array.mark = 1; fs.writeFileSync("/tmp/mark", "")',
      "undefined false\n",
    ],
    ["shell", 'echo "[$MARK]" $(ls /tmp); export MARK=1; touch /tmp/mark', "[]\n"],
  ])("keeps nothing from one %s run to the next", async (language, code, stdout) => {
    const expected = { stdout, stderr: "", files: [] };
    expect([await run(language, code), await run(language, code)]).toEqual([expected, expected]);
  });

  test("gives each Python run its own random numbers", async () => {
    const draw = async () => (await run("python", "import random; print(random.random())")).stdout;
    expect(await draw()).not.toBe(await draw());
  });
});
