import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder, startServer } from "../support/server.ts";
import { shared } from "../support/tenant.ts";
import { FIXTURES, unpackFixture } from "./fixture.ts";
import { expectStoredThings, modelSettings } from "./stored-things.ts";

const fixtures = globSync("*.tar.gz", { cwd: FIXTURES });

test("there is a data folder to upgrade from", () => {
  expect(fixtures, "test/upgrade/fixtures is empty. Run `npm run fixture` and commit the file").not.toEqual(
    [],
  );
});

test.for(fixtures)("the data folder in %s opens, and its work goes on", async (name) => {
  const data = scratchFolder();
  const things = await unpackFixture(join(FIXTURES, name), data);
  const env = {
    ...modelSettings(shared().modelUrl),
    SIGNALBOX_MASTER_SECRET: "a later secret",
    SIGNALBOX_MASTER_SECRET_PREVIOUS: readFileSync(join(data, "master_secret"), "utf8"),
  };
  const server = await startServer({ data, env });
  onTestFinished(() => server.dispose());
  await expectStoredThings(server, things);
});
