import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launch, ROOT, startServer } from "../support/server.ts";
import { connect } from "../support/tenant.ts";

const kit = process.env.KIT_DIR;

test.runIf(kit)("every check of the LangGraph conformance suite passes", async () => {
  // Run from inside the project, so that the suite finds the SDK.
  const folder = join(ROOT, ".cache", "kit");
  for (const name of ["conformance.mjs", "mock-model.mjs"]) cpSync(join(kit, name), join(folder, name));
  const model = await (await import(join(folder, "mock-model.mjs"))).startMockModel();
  onTestFinished(model.close);
  const server = await startServer({
    args: ["--enable-api-write"],
    env: { SIGNALBOX_MODEL_URL: model.baseUrl },
  });
  onTestFinished(server.dispose);
  await connect(server.url, server.ownerKey).ok("POST", "/services", {
    name: "echo",
    url: `${model.url}/echo`,
    readonly: false,
  });

  const suite = launch(process.execPath, [join(folder, "conformance.mjs")], {
    env: { BASE_URL: server.url, API_KEY: server.ownerKey },
  });
  expect(await suite.exited, suite.output).toBe(0);
  console.log(suite.output.trim().split("\n").at(-1));
});
