// `npm run fixture`: writes this version's data folder, which every later version must open.
import { rmSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { formatBytes } from "../../src/shared/limits.ts";
import { VERSION } from "../../src/shared/version.ts";
import { startScriptedModel } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { FIXTURES, packFixture } from "./fixture.ts";
import { modelSettings, storeThings } from "./stored-things.ts";

const file = join(FIXTURES, `${VERSION}.tar.gz`);
const model = await startScriptedModel();
const server = await startServer({ env: modelSettings(model.url) });
try {
  const things = await storeThings(server);
  await server.stop();
  rmSync(file, { force: true });
  await packFixture(server.data, things, file);
  console.log(`Wrote ${relative(".", file)} (${formatBytes(statSync(file).size)}).`);
} finally {
  await server.dispose();
  model.close();
}
