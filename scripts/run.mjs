// The way into every npm script. It is plain JavaScript with no dependencies, because it has to run on
// a fresh clone under Node 20. It sets up whatever is missing, then runs `node` with its own arguments.
//
//   node scripts/run.mjs [--build] <arguments for node>
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { ensureDependencies } from "./setup/dependencies.mjs";
import { ensureNode } from "./setup/node.mjs";
import { IS_CHECKOUT, ROOT, runStep, SetupError } from "./setup/step.mjs";

const wantsBuild = process.argv[2] === "--build";
const args = process.argv.slice(wantsBuild ? 3 : 2);
const QUIET = "--disable-warning=ExperimentalWarning";

Object.assign(process.env, { WRANGLER_SEND_METRICS: "false", NO_UPDATE_NOTIFIER: "1" });

function setUp() {
  const node = ensureNode();
  if (!IS_CHECKOUT) return node;
  process.env.PATH = [dirname(node), join(ROOT, "node_modules", ".bin"), process.env.PATH].join(delimiter);
  ensureDependencies();
  if (wantsBuild) runStep("The build", node, [QUIET, join(ROOT, "scripts", "build.ts"), "--if-stale"]);
  return node;
}

/**
 * npm runs a script through a shell, which does not pass a signal on. So `kill` on npm leaves only this sign.
 * @param {import("node:child_process").ChildProcess} child
 */
function stopWithParent(child) {
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && child.kill("SIGTERM"), 500).unref();
}

try {
  // The channel lets a server notice that this process has gone, even after `kill -9`.
  const isServer = args.includes("serve");
  const child = spawn(setUp(), [QUIET, ...args], {
    stdio: ["inherit", "inherit", "inherit", isServer ? "ipc" : "ignore"],
  });
  for (const signal of /** @type {const} */ (["SIGTERM", "SIGHUP"]))
    process.on(signal, () => child.kill(signal));
  // A terminal sends Ctrl-C to the child as well, and only a server is sure to take a second one calmly.
  process.on("SIGINT", () => (isServer || !process.stdin.isTTY) && child.kill("SIGINT"));
  if (isServer && process.env.npm_lifecycle_event) stopWithParent(child);
  child.on("exit", (code, signal) => process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0)));
} catch (error) {
  console.error(error instanceof SetupError ? `signalbox: ${error.message}` : error);
  process.exit(1);
}
