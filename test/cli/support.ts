import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, globSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { afterAll, expect, onTestFinished } from "vitest";
import { ROOT, scratchFolder } from "../support/server.ts";
import { newTenant } from "../support/tenant.ts";

// The CLI looks for a data folder in its checkout, where a developer may have a real one. So the tests
// run a copy.
export const checkout = scratchFolder();
for (const file of globSync(["dist/*.js", "bin/*", "package.json"], { cwd: ROOT })) {
  cpSync(join(ROOT, file), join(checkout, file));
}
symlinkSync(join(ROOT, "node_modules"), join(checkout, "node_modules"));
const PROGRAM = [process.execPath, join(checkout, "dist", "cli.js")];

const scratch = scratchFolder();
const running = new Set();
let homes = 0;

afterAll(() => {
  for (const child of running) child.kill("SIGKILL");
  for (const folder of [checkout, scratch]) rmSync(folder, { recursive: true, force: true });
});

export const hasTerminal = /util-linux/.test(spawnSync("script", ["--version"]).stdout ?? "");
if (!hasTerminal) {
  const message = "The terminal tests need `script` from util-linux (on Debian: apt-get install bsdutils).";
  if (process.env.CI === "true") throw new Error(message);
  console.warn(`Skipped. ${message}`);
}

export const CTRL_C = "\x03";
export const CTRL_D = "\x04";
export const UP = "\x1b[A";

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

function watch([command, ...args], options) {
  const child = spawn(command, args, options);
  running.add(child);
  const watched = { child, stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      watched[name] += text;
    });
  }
  // A command may end without reading its input.
  child.stdin.on("error", () => {});
  watched.ended = once(child, "close").then(([code]) => {
    running.delete(child);
    return { code, stdout: watched.stdout, stderr: watched.stderr };
  });
  return watched;
}

const shellLine = (words) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

function driveTerminal(watched) {
  let readTo = 0;
  const screen = () => stripVTControlCharacters(watched.stdout).replaceAll("\r", "");
  const terminal = {
    screen,
    raw: () => watched.stdout,
    exitCode: async () => (await watched.ended).code,
    press: (keys) => watched.child.stdin.write(keys),
    /** Waits for text that comes after whatever was last waited for. */
    async sees(text) {
      await expect.poll(() => screen().slice(readTo), { interval: 20 }).toContain(text);
      readTo = screen().indexOf(text, readTo) + text.length;
    },
    async answer(prompt, line) {
      await terminal.sees(prompt);
      terminal.press(`${line}\r`);
    },
    async enter(line) {
      await terminal.answer("\n› ", line);
    },
    async leave() {
      await terminal.sees("\n› ");
      terminal.press(CTRL_D);
      return terminal.exitCode();
    },
  };
  return terminal;
}

/** Someone with an empty home folder, and no settings but these. */
export function newUser(settings = {}) {
  const home = join(scratch, String(homes++));
  mkdirSync(home);
  const base = { PATH: process.env.PATH, HOME: home, TERM: "xterm-256color", SHELL: "/bin/sh", ...settings };
  const place = ({ env, cwd = home }) => ({ cwd, env: { ...base, ...env } });
  const user = {
    home,
    start: (args, { program = PROGRAM, ...options } = {}) => watch([...program, ...args], place(options)),
    run(args, { input = "", ...options } = {}) {
      const { child, ended } = user.start(args, options);
      child.stdin.end(input);
      return ended;
    },
    json: async (args, options) => JSON.parse((await user.run([...args, "--json"], options)).stdout),
    /** Runs a line that the CLI printed, as a shell would. */
    paste: (line) => user.run([], { program: ["sh", "-c", line.replace("signalbox", shellLine(PROGRAM))] }),
    atTerminal(args, { before = "exec", columns = 300, ...options } = {}) {
      const line = `stty cols ${columns} rows 50; ${before} ${shellLine([...PROGRAM, ...args])}`;
      return driveTerminal(watch(["script", "-qefc", line, "/dev/null"], place(options)));
    },
  };
  return user;
}

/** The owner of a fresh tenant, with its address and key in their environment. */
export async function newOwner(fields) {
  const tenant = await newTenant(fields);
  return { tenant, ...newUser({ SIGNALBOX_URL: tenant.url, SIGNALBOX_TOKEN: tenant.key }) };
}

/** Another server, which records the keys that it is sent and answers with `reply`. */
export async function otherServer(reply) {
  const keys = [];
  const server = createServer((request, response) => {
    keys.push(request.headers["x-api-key"]);
    reply(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, keys };
}

/** The outcome of a command that ends with `code`, and says `text` on stderr. */
export const failure = (code, text) => ({ code, stderr: expect.stringContaining(text) });
