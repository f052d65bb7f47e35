import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { failure, newUser, writeFiles } from "../cli/support.ts";
import { startServer } from "../support/server.ts";
import { shared } from "../support/tenant.ts";
import { expectStoredThings, modelSettings, storeThings } from "../upgrade/stored-things.ts";

test("a backup restores everything, and refuses a folder that is in use or has data", async () => {
  const { run, home } = newUser();
  const env = modelSettings(shared().modelUrl);
  const server = await startServer({ env });
  onTestFinished(() => server.dispose());
  const things = await storeThings(server);
  const backUp = () => run(["backup", "all.tar.gz", "--data", server.data]);
  expect(await backUp()).toMatchObject(failure(1, "is in use"));
  expect(readdirSync(home)).toEqual([]);

  await server.stop();
  expect(await backUp()).toMatchObject({ code: 0, stdout: expect.not.stringContaining("Warning") });
  expect(statSync(join(home, "all.tar.gz")).mode & 0o777).toBe(0o600);
  expect(await run(["restore", "all.tar.gz", "--data", server.data])).toMatchObject(failure(1, "not empty"));
  expect(await run(["restore", "all.tar.gz"])).toMatchObject({ code: 0 });

  const data = join(home, ".signalbox");
  expect([data, join(data, "master_secret")].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
  const previous = readFileSync(join(data, "master_secret"), "utf8");
  const restored = await startServer({
    data,
    env: { ...env, SIGNALBOX_MASTER_SECRET: "another", SIGNALBOX_MASTER_SECRET_PREVIOUS: previous },
  });
  onTestFinished(() => restored.dispose());
  expect(restored.ownerKey).toBe(server.ownerKey);
  await expectStoredThings(restored, things);
});

test("a backup says what it lacks, and a damaged one leaves nothing behind", async () => {
  const { run, home } = newUser();
  expect(await run(["backup"])).toMatchObject(failure(1, "is not a data folder"));
  writeFiles(home, {
    ".signalbox/master_secret": "secret",
    ".env": "SIGNALBOX_DATABASE_URL=postgres://me:hunter2@db.example/signalbox",
  });
  const warned = { code: 0, stdout: expect.stringMatching(/Warning: Postgres .* not in the backup/) };
  expect(await run(["backup", "whole"])).toMatchObject(warned);
  expect(await run(["backup", "whole"])).toMatchObject(failure(1, "already exists"));
  expect(await run(["restore", "whole", "--data", "copy"])).toMatchObject(warned);

  // Only the checksum at the very end is missing.
  writeFileSync(join(home, "cut"), readFileSync(join(home, "whole")).subarray(0, -6));
  for (const file of ["cut", ".env"])
    expect(await run(["restore", file, "--data", "new"])).toMatchObject(failure(1, "Nothing was restored"));
  expect(readdirSync(home).sort()).toEqual([".env", ".signalbox", "copy", "cut", "whole"]);
});
