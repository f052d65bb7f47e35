import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { readSettings } from "../../src/local/settings.ts";
import { scratchFolder } from "../support/server.ts";

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());
beforeEach(() => {
  for (const name of Object.keys(process.env)) if (name.startsWith("SIGNALBOX_")) vi.stubEnv(name, undefined);
});

function read(text) {
  writeFileSync(join(folder, ".env"), text);
  return readSettings(join(folder, ".env"));
}

test.each([
  [
    "SIGNALBOX_MODEL_BASE_URL=http://a/v1",
    /^SIGNALBOX_MODEL_BASE_URL, in .*\.env, is not a setting. Did you mean SIGNALBOX_MODEL_URL\?$/,
  ],
  ["signalbox_model_url=http://a/v1", /^signalbox_model_url, .*Did you mean SIGNALBOX_MODEL_URL/],
  ["SIGNALBX_MODEL_URL=http://a/v1", /^SIGNALBX_MODEL_URL, .*Did you mean SIGNALBOX_MODEL_URL/],
  ["SIGNALBOX_COLOUR=red", /is not a setting. docs\/settings.md lists them.$/],
  [
    "SIGNALBOX_MODEL_URL: http://a/v1?b=c",
    /^Line 2 of .*\.env is not a setting. Write it as SIGNALBOX_MODEL_URL=value, on a line of its own$/,
  ],
  ["\r\nset SIGNALBOX_MODEL_URL=http://a/v1", /^Line 3 .* SIGNALBOX_MODEL_URL=value, on a line of its own$/],
  ["SIGNALBOX_MODEL=m SIGNALBOX_MODEL_URL=http://a/v1", /^Line 2 /],
  ['SIGNALBOX_MODEL="m" SIGNALBOX_MODEL_URL="http://a/v1"', /^Line 2 /],
  ['SIGNALBOX_MODEL="m\nSIGNALBOX_MODEL_URL="http://a/v1"', /^Line 2 /],
  ["SIGNALBOX-MODEL-URL=http://a/v1", /Did you mean SIGNALBOX_MODEL_URL/],
  ["SIGNALBOXMODEL_URL=http://a/v1", /^SIGNALBOXMODEL_URL, .* is not a setting/],
  ["a-pasted-secret", /^Line 2 of .*\.env is not a setting. Write it as NAME=value, on a line of its own$/],
])("the line %j stops the start", (line, message) => {
  expect(() => read(`SIGNALBOX_MODEL_KEY=k\n${line}\n`)).toThrow(message);
});

test("so does an unknown setting in the environment", () => {
  vi.stubEnv("SIGNALBOX_MODLE_URL", "http://a/v1");
  expect(() => read("")).toThrow(
    "SIGNALBOX_MODLE_URL, in the environment, is not a setting. Did you mean SIGNALBOX_MODEL_URL?",
  );
});

test("a file as people write it is read, and other programs' settings are passed over", () => {
  const lines = [
    "\ufeff# The model",
    "",
    "export SIGNALBOX_MODEL_KEY = 'k' # ours",
    '  SIGNALBOX_MODEL_URL="http://a/v1"',
    'CERTIFICATE="-----BEGIN\nno setting: here\n-----END"',
    "OPENAI_API_KEY=theirs",
    "SIGNALBOX_TOKEN=for-the-terminal",
    "SIGNALBOX_MODEL=",
  ];
  for (const end of ["\n", "\r\n"])
    expect(read(lines.join(end))).toEqual({ SIGNALBOX_MODEL_KEY: "k", SIGNALBOX_MODEL_URL: "http://a/v1" });
});
