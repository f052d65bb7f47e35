import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newTenant } from "../support/tenant.ts";
import { newUser, otherServer, writeFiles } from "./support.ts";

const tenant = await newTenant();

const works = { code: 0, stdout: expect.stringContaining("* core") };

test("a local server is found from a folder below its data folder, also through npm", async () => {
  const { home, run } = newUser();
  writeFiles(home, {
    "lab/.signalbox/auth_token": `${tenant.key}\n`,
    "lab/.signalbox/url": tenant.url,
    "lab/a/b": "",
  });
  expect(await run(["list"], { cwd: join(home, "lab/a") })).toMatchObject(works);
  expect(await run(["list", "--data", "lab/.signalbox"])).toMatchObject(works);
  expect(
    await run(["list"], { env: { npm_lifecycle_event: "cli", INIT_CWD: join(home, "lab") } }),
  ).toMatchObject(works);
});

test("flags come before the environment, and that before .env", async () => {
  const { home, run } = newUser();
  writeFiles(home, { ".env": `SIGNALBOX_URL=${tenant.url}\nSIGNALBOX_TOKEN=${tenant.key}\n` });
  const env = { SIGNALBOX_TOKEN: "sbx_wrong" };
  expect(await run(["list"])).toMatchObject(works);
  expect(await run(["list"], { env })).toMatchObject({
    code: 4,
    stderr: expect.stringContaining("the environment"),
  });
  expect(await run(["--token", tenant.key, "list"], { env })).toMatchObject(works);
});

test("login checks the key and saves it privately, and logout forgets it", async () => {
  const { home, run } = newUser();
  const file = join(home, ".config/signalbox/login.json");
  const login = ["login", `${tenant.url}/`, "--token-stdin"];
  expect((await run(login, { input: "sbx_wrong" })).code).toBe(4);
  expect(existsSync(file)).toBe(false);
  expect((await run(login, { input: `${tenant.key}\n` })).code).toBe(0);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await run(["list"])).toMatchObject(works);
  await run(["logout"]);
  expect(await run(["list"])).toMatchObject({
    code: 5,
    stderr: expect.stringMatching(/No Signalbox server.*--data/s),
  });
});

test("login --link prints only the link on stdout", async () => {
  const { code, stdout } = await newUser().run([
    "login",
    "--link",
    "--url",
    tenant.url,
    "--token",
    tenant.key,
  ]);
  expect(code).toBe(0);
  expect(stdout).toMatch(new RegExp(`^${tenant.url}/\\S+\\n$`));
});

test("a key is never sent to a server that it does not belong to", async () => {
  const other = await otherServer((response) => response.end("[]"));
  const { home, run } = newUser({ SIGNALBOX_URL: tenant.url, SIGNALBOX_TOKEN: tenant.key });
  writeFiles(home, {
    ".env": `SIGNALBOX_TOKEN=${tenant.key}`,
    ".config/signalbox/login.json": JSON.stringify({ url: tenant.url, token: tenant.key }),
  });
  const refused = { code: 4, stderr: expect.stringContaining("There is no API key") };
  expect(await run(["list", "--url", other.url])).toMatchObject(refused);

  // This spelling of the same mock is not one that the CLI counts as this machine.
  writeFiles(home, { ".signalbox/auth_token": tenant.key, ".signalbox/url": tenant.url });
  expect(await run(["list", "--url", other.url.replace("127.0.0.1", "[::ffff:127.0.0.1]")])).toMatchObject(
    refused,
  );
  expect(other.keys).toEqual([]);
});

test("a server that is down, is something else or is misspelt is named as such", async () => {
  const { run } = newUser({ SIGNALBOX_TOKEN: tenant.key });
  const down = await otherServer((response) => response.destroy());
  const website = await otherServer((response) => response.end("<html>"));
  const { code, stdout } = await run(["list", "--json", "--url", down.url]);
  expect([code, JSON.parse(stdout).error.error]).toEqual([5, "unreachable"]);
  expect(await run(["list", "--url", website.url])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not JSON"),
  });
  expect((await run(["list", "--url", "not a url"])).code).toBe(2);
});
