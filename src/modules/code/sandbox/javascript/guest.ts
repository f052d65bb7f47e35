// Nothing is disposed of in this file unless a loop could pile it up: the isolate ends with the run.

import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from "quickjs-emscripten-core";
import { STOPPED } from "../../contract/code.ts";
import { CODE_LIMITS } from "../../contract/limits.ts";
import { type Budget, defineGuest, type Fuel } from "../guest.ts";
import globals from "./globals.txt";
import { type Content, createHost, type HostFunction } from "./host.ts";
import wasm from "./quickjs.wasm";

/** Lasts from 4 s to the time limit, depending on the work. See docs/sandbox.md. */
const FUEL = 1_500_000_000n;
const CALL_COST = 2000;

const PAGE_BYTES = 65_536;
const INITIAL_PAGES = 256;

/** QuickJS's flag for a script that may use `await` at its top level. Unlike a module, it need not be strict. */
const ASYNC_SCRIPT = 1 << 7;
const LOOKS_LIKE_MODULE = /^[ \t]*(import[ \t]*[{*"']|import[ \t]+\w|export\s)/m;
const FS_NAMES =
  "readFileSync, writeFileSync, appendFileSync, existsSync, readdirSync, mkdirSync, promises, readFile, writeFile";

async function startQuickJs(): Promise<{ context: QuickJSContext; fuel: Fuel }> {
  let fuel!: Fuel;
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, {
      wasmMemory: new WebAssembly.Memory({
        initial: INITIAL_PAGES,
        maximum: CODE_LIMITS.codeMemoryBytes / PAGE_BYTES,
      }),
      emscriptenModule: {
        instantiateWasm(imports, done) {
          const instance = new WebAssembly.Instance(wasm, imports);
          fuel = instance.exports.fuel as Fuel;
          done(instance);
          return instance.exports;
        },
      },
    }),
  );
  const context = quickJs.newContext();
  context.runtime.setModuleLoader(
    (name) =>
      `const all = require(${JSON.stringify(name)}); export default all; export const { ${FS_NAMES} } = all;`,
  );
  return { context, fuel };
}

function expose(
  context: QuickJSContext,
  functions: Record<string, HostFunction>,
  budget: Budget,
): QuickJSHandle {
  const contentOf = (handle = context.undefined): Content =>
    context.typeof(handle) === "object"
      ? context.getArrayBuffer(handle).consume(({ value }) => value.slice())
      : context.getString(handle);
  const host = context.newObject();
  for (const [name, call] of Object.entries(functions)) {
    const exposed = context.newFunction(name, (first = context.undefined, second) => {
      const result = call(context.getString(first), contentOf(second));
      budget.burn(CALL_COST + (result?.length ?? 0));
      if (result === undefined) return context.undefined;
      return typeof result === "string" ? context.newString(result) : context.newArrayBuffer(result.buffer);
    });
    context.setProp(host, name, exposed);
  }
  context.setProp(context.global, "host", host);
  return host;
}

/** Runs the program, then its promises and timers. Gives what it threw, if anything. */
function runToEnd(context: QuickJSContext, host: QuickJSHandle, code: string): QuickJSHandle | undefined {
  const started = context.evalCode(
    code,
    "main.js",
    LOOKS_LIKE_MODULE.test(code) ? { type: "module" } : ASYNC_SCRIPT,
  );
  if (started.error) return started.error;
  for (let hasMore = true; hasMore; ) {
    const jobs = context.runtime.executePendingJobs();
    if (jobs.error) return jobs.error;
    const timer = context.callMethod(host, "fireNextTimer");
    if (timer.error) return timer.error;
    hasMore = timer.value.consume(context.dump);
  }
  const ended = context.getPromiseState(started.value);
  if (ended.type === "pending") return context.newString("The code awaits a promise that never settles.");
  if (ended.type === "rejected") return ended.error;
  // A program often ends with `main()`, whose failure would otherwise go unseen.
  const last = context.getPromiseState(context.getProp(ended.value, "value"));
  return last.type === "rejected" ? last.error : undefined;
}

function describe(context: QuickJSContext, host: QuickJSHandle, thrown: QuickJSHandle): string {
  const shown = context.callMethod(host, "show", [thrown]);
  const text = shown.error ? "" : context.getString(shown.value);
  // With no memory left to make an error, QuickJS throws null.
  const isOutOfMemory =
    ["", "null"].includes(text) || /^InternalError: (out of memory|string too long)/.test(text);
  return isOutOfMemory ? STOPPED.memory : text;
}

export default defineGuest(async ({ code, files }, budget) => {
  const { context, fuel } = await startQuickJs();
  const { functions, workFiles } = createHost(files, budget);
  const host = expose(context, functions, budget);
  context.evalCode(globals, "globals.js", { type: "global" }).unwrap();

  budget.fill(fuel, FUEL);
  const thrown = runToEnd(context, host, code);
  return { failure: thrown && describe(context, host, thrown), files: workFiles() };
});
