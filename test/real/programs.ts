// Fetches the real programs and the models into .cache/real, once.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "../../scripts/harness/debian.ts";
import { findProgram } from "../support/programs.ts";

export { unpack } from "../../scripts/harness/debian.ts";

/** The smallest that makes a tool call when it is told to. */
export const TINY_MODEL = "SmolLM2-360M-Instruct";
/** The smallest that chooses the right tool among an agent's. */
export const ABLE_MODEL = "SmolLM3-3B";

export const weightsOf = (model) => join(CACHE, `${model}.gguf`);
export const templateOf = (model) => join(CACHE, `${model}.jinja`);

/** Each has an environment to itself, since both bring a build of ggml and one would load the other's. */
const ENVIRONMENTS = {
  llama: {
    conda: ["llama.cpp=9222=cpu*", "python=3.12", "pip"],
    pypi: ["gguf==0.19.0", "huggingface_hub==2.8.0"],
  },
  ollama: { conda: ["ollama=0.24.0=cpu*"], pypi: [] },
};

export const programPath = (environment, name) => join(CACHE, environment, "bin", name);

function run(what, program, args, env = {}) {
  process.stderr.write(`${what} …\n`);
  execFileSync(program, args, { stdio: ["ignore", "ignore", "pipe"], env: { ...process.env, ...env } });
}

export function install(environment, { conda, pypi }) {
  const prefix = join(CACHE, environment);
  const mark = join(prefix, [...conda, ...pypi].join(" ").replaceAll("*", ""));
  if (existsSync(mark)) return;
  const micromamba = findProgram("micromamba", "It is at https://mamba.readthedocs.io.");
  if (!micromamba) throw new Error("npm run test:real needs micromamba.");
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "-c", "conda-forge"];
  run(`Installing ${conda[0]}`, micromamba, ["create", "-y", "-p", prefix, ...channel, ...conda]);
  if (pypi.length > 0)
    run(`Installing ${pypi.join(", ")}`, programPath(environment, "pip"), ["install", ...pypi]);
  writeFileSync(mark, "");
}

function fetchModel(model) {
  if (existsSync(weightsOf(model))) return;
  const work = join(CACHE, "download");
  const [whole, small] = [join(work, "whole.gguf"), join(work, "small.gguf")];
  mkdirSync(work, { recursive: true });
  const args = [join(import.meta.dirname, "to-gguf.py"), `HuggingFaceTB/${model}`, whole, templateOf(model)];
  run(`Fetching ${model}`, programPath("llama", "python"), args, {
    HF_HOME: work,
    HF_HUB_DISABLE_TELEMETRY: "1",
  });
  run("Quantising it", programPath("llama", "llama-quantize"), [whole, small, "Q8_0"]);
  renameSync(small, weightsOf(model));
  rmSync(work, { recursive: true });
}

export default function setup() {
  for (const entry of Object.entries(ENVIRONMENTS)) install(...entry);
  for (const model of [TINY_MODEL, ABLE_MODEL]) fetchModel(model);
}
