import { expect, test } from "vitest";
import { humanMessage } from "../../../src/core/engine/messages.ts";
import { callModel } from "../../../src/core/models/call.ts";
import { platformModel } from "../../../src/core/models/config.ts";
import { script } from "../../support/scripted-model.ts";
import { modelRequests, shared } from "../../support/tenant.ts";

function ask(question, settings) {
  const config = platformModel({ SIGNALBOX_MODEL_URL: shared().modelUrl, ...settings });
  const request = { system: "", messages: [humanMessage(question)], tools: [], inputTokens: 9, onDelta() {} };
  return callModel(config, fetch, { ...request, signal: new AbortController().signal });
}

test.each([
  ["from the start", {}],
  ["in mid-answer", { text: "half" }],
])("a provider that is silent %s is timed out and hung up on", async (_when, step) => {
  const question = script({ ...step, ending: "hang" });
  const { failure } = await ask(question, { SIGNALBOX_MODEL_TIMEOUT: "1" });
  expect(failure).toMatchObject({
    code: "model_timeout",
    message: expect.stringContaining("nothing for 1 s"),
  });
  await expect.poll(() => modelRequests(question)).toMatchObject([{ aborted: true }]);
});

test("a provider that keeps failing is given up after four attempts", async () => {
  const { failure, attempts } = await ask(script({ status: 503 }));
  expect([attempts, failure.message]).toEqual([
    4,
    "The model provider is unavailable (HTTP 503): scripted failure",
  ]);
});
