// llama.cpp's server and Ollama on loopback, with a real model. Neither contacts anything.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, launch, scratchFolder, untilHealthy } from "../support/server.ts";
import { ABLE_MODEL, programPath, TINY_MODEL, templateOf, weightsOf } from "./programs.ts";

export const WINDOW = 8192;

export const API_KEY = "a-key-for-llama-server";

const CALLS_AS_TEXT = String.raw`{%- for call in message.tool_calls or [] -%}
  {{- '<tool_call>\n{"name": "' + call.function.name + '", "arguments": ' + (call.function.arguments | tojson) + '}\n</tool_call>' -}}
{%- endfor -%}`;

/** llama.cpp learns the form of a call from how the template writes earlier ones, which neither maker's template does. */
function chatTemplate(model) {
  if (model !== ABLE_MODEL) return readFileSync(join(import.meta.dirname, "smollm2.jinja"), "utf8");
  const [before, after] = readFileSync(templateOf(model), "utf8").split(/\{\{- content\.lstrip.*/);
  return `${before}{{- content -}}${CALLS_AS_TEXT}{{- "<|im_end|>\\n" -}}${after}`;
}

export async function startLlamaServer(model) {
  const port = await freePort();
  const flags = [
    ["--model", weightsOf(model), "--chat-template", chatTemplate(model), "--reasoning", "off"],
    ["--host", "127.0.0.1", "--port", String(port), "--api-key", API_KEY, "--offline", "--no-webui"],
    ["--ctx-size", String(WINDOW), "--parallel", "1", "--temp", "0"],
    // A small model can go on for ever.
    ["--predict", model === ABLE_MODEL ? "400" : "48"],
    // This build has no AVX, without which half precision and flash attention are slow.
    ["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32", "--ubatch-size", "1024"],
  ];
  const server = launch(programPath("llama", "llama-server"), ["--jinja", "--threads", "2", ...flags.flat()]);
  await untilHealthy(`http://127.0.0.1:${port}`, server);
  return { url: `http://127.0.0.1:${port}/v1`, dispose: () => server.signal("SIGKILL") };
}

export async function startOllama(contextTokens) {
  const [home, port] = [scratchFolder(), await freePort()];
  const env = {
    HOME: home,
    OLLAMA_HOST: `127.0.0.1:${port}`,
    OLLAMA_MODELS: join(home, "models"),
    OLLAMA_NO_CLOUD: "1",
    OLLAMA_CONTEXT_LENGTH: String(contextTokens),
  };
  const server = launch(programPath("ollama", "ollama"), ["serve"], { env });
  await untilHealthy(`http://127.0.0.1:${port}`, server, "/api/version");
  writeFileSync(
    join(home, "Modelfile"),
    `FROM ${weightsOf(TINY_MODEL)}\nPARAMETER temperature 0\nPARAMETER num_predict 8\n`,
  );
  execFileSync(programPath("ollama", "ollama"), ["create", "smollm2"], { cwd: home, env, stdio: "pipe" });
  return {
    url: `http://127.0.0.1:${port}/v1`,
    async dispose() {
      await server.signal("SIGKILL");
      rmSync(home, { recursive: true, force: true });
    },
  };
}
