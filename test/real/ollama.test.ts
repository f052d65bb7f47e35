import { expect, onTestFinished, test } from "vitest";
import { humanMessage } from "../../src/core/engine/messages.ts";
import { askWindow } from "../../src/core/models/ask-window.ts";
import { callModel } from "../../src/core/models/call.ts";
import { platformModel } from "../../src/core/models/config.ts";
import { silentCut } from "../../src/core/models/window.ts";
import { startOllama } from "./servers.ts";

/** Far below its default, so that the model has little to read. */
const WINDOW = 256;

test("Ollama states its window once the model is loaded, and a prompt that it cut is noticed", async () => {
  const ollama = await startOllama(WINDOW);
  onTestFinished(() => ollama.dispose());
  const config = platformModel({ SIGNALBOX_MODEL_URL: ollama.url, SIGNALBOX_MODEL: "smollm2" });
  const { signal } = new AbortController();
  expect(await askWindow({ config, send: fetch })).toBeUndefined();
  const stated = await askWindow({ config, send: fetch, loading: signal });
  expect(stated).toEqual({ tokens: WINDOW, server: "ollama" });

  async function cutOf(words) {
    const prompt = {
      system: "Be brief.",
      messages: [humanMessage("and ".repeat(words))],
      tools: [],
      inputTokens: words,
    };
    const { failure, usage } = await callModel(config, fetch, { ...prompt, signal, onDelta() {} });
    expect(failure).toBeUndefined();
    return silentCut(config, { stated }, words, usage)?.message;
  }
  expect(await cutOf(20)).toBeUndefined();
  expect(await cutOf(2000)).toMatch(/window of 256 tokens.*OLLAMA_CONTEXT_LENGTH/);
});
