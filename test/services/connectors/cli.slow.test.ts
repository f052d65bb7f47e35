import { expect, test } from "vitest";
import { failure, newOwner, writeFiles } from "../../cli/support.ts";
import { startDevices } from "../../support/service.ts";

test("a connector is added, started, used and revoked", async () => {
  const [user, { url }] = [await newOwner({ sample_data: false }), await startDevices()];
  const { stdout: token } = await user.run(["connectors", "add", "office"]);
  writeFiles(user.home, { "token.txt": `\ufeff${token.trim()}\r\n` });
  const start = ["connect", "--allow", url, "--token-file", "token.txt"];

  expect(await user.run(["connect"])).toMatchObject(failure(2, "--allow"));
  expect(await user.run(["connect", "--allow", "netbox:8000"])).toMatchObject(failure(2, "http(s)://"));
  expect(await user.run(["connect", "--allow", url])).toMatchObject(failure(4, "no connector token"));
  expect(await user.run([...start, "--ca", "token.txt"])).toMatchObject(failure(2, "no certificate"));

  const running = user.start(start);
  await expect.poll(() => running.stderr).toContain("Connected to");
  expect((await user.run(["connectors", "list"])).stdout).toMatch(/office +online/);
  const registered = await user.run(["registry", "register", url, "--name", "svc", "--via", "office"]);
  expect(registered.stdout).toContain(`${url} via office: 7 operations`);
  await user.run(["connectors", "revoke", "office"]);
  expect(await running.ended).toMatchObject(failure(4, `GET ${url}/openapi.json: 200`));
});
