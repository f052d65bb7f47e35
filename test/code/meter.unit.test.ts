import { readFileSync } from "node:fs";
import { join } from "node:path";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import * as fc from "fast-check";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
import { expect, test } from "vitest";
import { loadPythonParts, ORIGINALS, prepareInterpreters } from "../../scripts/build/interpreters.ts";
import { startPython } from "../../src/modules/code/sandbox/python/interpreter.ts";

const folder = await prepareInterpreters();
const seeds = await fc.sample(fc.integer({ min: 1, max: 2 ** 31 }), { seed: 20261226, numRuns: 20 });

// Each uses big integers, floats, sorting, regular expressions, exceptions and large copies.
const PYTHON = `
import json, math, random, re, zlib
r = random.Random(SEED)
xs = sorted(r.uniform(-1e6, 1e6) for _ in range(r.randrange(1, 500)))
text = json.dumps(xs) * r.randrange(1, 20)
try: ratio = 1 / r.randrange(2)
except ZeroDivisionError as error: ratio = str(error)
with open("/tmp/out", "w") as out:
    print(pow(SEED, 77), sum(map(math.sin, xs)), re.findall(r"7(\\d)\\1", text), zlib.compress(text.encode()).hex(), ratio, file=out)`;

const JAVASCRIPT = `(() => {
  let state = SEED;
  const next = () => (state = (state * 48271) % 2147483647);
  const xs = Array.from({ length: 1 + (next() % 500) }, () => next() / 7).sort((a, b) => a - b);
  const text = JSON.stringify(xs).repeat(1 + (next() % 20));
  let caught;
  try { JSON.parse(text); } catch (error) { caught = error.message; }
  return [BigInt(SEED) ** 77n, xs.map(Math.sin), text.match(/7(\\d)\\1/g), caught].join();
})()`;

async function pythonAnswers(path) {
  const wasm = new WebAssembly.Module(readFileSync(path));
  const { fs, execute } = await startPython({ ...(await loadPythonParts(folder)), wasm });
  return seeds.map((seed) => {
    execute(PYTHON.replaceAll("SEED", seed));
    return new TextDecoder().decode(fs.readFile("/tmp/out"));
  });
}

async function javaScriptAnswers(path) {
  const wasmModule = new WebAssembly.Module(readFileSync(path));
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule }));
  return seeds.map((seed) => quickJs.evalCode(JAVASCRIPT.replaceAll("SEED", seed)));
}

test.each([
  ["python", pythonAnswers],
  ["quickjs", javaScriptAnswers],
])("metered %s computes what the original does", async (name, answersOf) => {
  const expected = await answersOf(ORIGINALS[name]);
  expect(new Set(expected).size).toBe(seeds.length);
  expect(await answersOf(join(folder, `${name}.wasm`))).toEqual(expected);
});

test.each(["while True: pass", "sum(range(10**12))", "import re; re.match('(a+)+$', 'a' * 60 + 'b')"])(
  "fuel alone stops %s",
  async (code) => {
    const snapshot = readFileSync(join(folder, "snapshot.bin"));
    const { fuel, execute } = await startPython({ ...(await loadPythonParts(folder)), snapshot });
    fuel.value = 10_000_000n;
    expect(() => execute(code)).toThrow(WebAssembly.RuntimeError);
    expect(fuel.value).toBeLessThan(0n);
  },
);
