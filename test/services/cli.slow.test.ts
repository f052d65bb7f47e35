import { expect, test } from "vitest";
import { SERVICE_LIMITS } from "../../src/modules/services/contract/limits.ts";
import { failure, hasTerminal, newOwner, writeFiles } from "../cli/support.ts";
import { DEVICES_DESCRIPTION, startDevices, tenantWith } from "../support/service.ts";
import { newMember } from "../support/tenant.ts";
import { userOf } from "./cli-support.ts";

const WRITE = '/api svc PATCH /devices/1/ {"status": "offline"}';

test("a service is registered, described from large YAML, searched, changed and removed", async () => {
  const service = await startDevices({
    described: false,
    intercept: ({ path, headers }) =>
      path === "/devices/" && Response.json([], { status: headers["x-key"] === "s3cret" ? 200 : 401 }),
  });
  const { run, json, home } = await newOwner({ private_network: true });
  const register = ["registry", "register", service.url, "--name", "svc"];
  expect(await run([...register, "--auth", "bearer"])).toMatchObject(failure(2, "--token-stdin"));
  expect(await run([...register, "--spec", "missing.yaml"])).toMatchObject(failure(2, "missing.yaml"));
  expect(service.requests).toEqual([]);
  expect(await run([...register, "--header", "X-Key", "--token-stdin"], { input: "s3cret\n" })).toMatchObject(
    {
      ...failure(0, "registry spec svc"),
      stderr: expect.stringMatching(/registry spec svc.*\nIts state is unverified/),
      stdout: expect.stringContaining("no description, auth header, read-only"),
    },
  );
  expect(service.requests[0].headers["x-key"]).toBe("s3cret");
  expect(await run(["registry", "status", "svc"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^svc +unverified /m),
  });
  expect(await run(register)).toMatchObject(failure(1, "already a service"));

  const yaml = Object.entries(DEVICES_DESCRIPTION).map(
    ([key, value]) => `${key}: ${JSON.stringify(value)}\n`,
  );
  writeFiles(home, {
    "api.yaml": `${yaml.join("")}x-padding: ${"x".repeat(SERVICE_LIMITS.descriptionYamlBytes)}\n`,
  });
  expect(await json([...register, "--replace", "--writable", "--spec", "api.yaml"])).toMatchObject({
    operations: 7,
    readonly: false,
  });
  expect((await run(["registry", "reference", "svc", "update", "a", "device"])).stdout).toContain(
    "PATCH /devices/{id}/",
  );
  expect(await run(["registry", "refresh", "svc"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("7 operations"),
  });
  expect((await run(["registry", "set", "svc", "--readonly", "on"])).stdout).toContain("read-only");
  expect((await run(["registry", "status"])).stdout).toMatch(/^svc +ok /m);
  expect(await run(["registry", "set", "svc", "--address", `${service.url}/v2`])).toMatchObject(
    failure(0, "dropped"),
  );
  await run(["registry", "remove", "svc"]);
  expect((await run(["registry", "list"])).stdout).toMatch(/^NAME.*\nsample-inventory .* made-up sample\n$/);
  expect((await run(["/api sample-inventory /devices"])).stdout).toMatch(/hostname.*\n.* R1 /);
});

test("the flag unlocks one run, whose write pauses even with --auto-approve, and is then undone", async () => {
  const service = await startDevices();
  const tenant = await tenantWith(service);
  await tenant.ok("PATCH", "/settings", { enable_api_write: false });
  const { run, json, paste } = userOf(tenant);
  const paused = await run(["--enable-api-write", "--auto-approve", WRITE]);
  expect(paused).toMatchObject(failure(3, 'status: "active" → "offline"'));
  expect(await run([WRITE])).toMatchObject(failure(1, "--enable-api-write"));
  expect(service.writes()).toEqual([]);
  const applied = await paste(/signalbox approve .*/.exec(paused.stderr)[0]);
  const [, change] = /Applied as change (\w+)/.exec(applied.stdout);
  expect((await run(["changes", "show", change])).stdout).toContain(
    'As read back:\n  status: "active" → "offline"',
  );

  expect(await run(["changes", "undo", change])).toMatchObject(failure(1, "locked"));
  const undo = await json(["changes", "undo", change, "--enable-api-write"]);
  expect(service.devices.get(1).status).toBe("offline");
  expect((await run(["approvals", "approve", undo.interrupt.id])).code).toBe(0);
  expect(service.devices.get(1).status).toBe("active");
  expect((await run(["changes", "list"])).stdout).toMatch(/ applied +owner +owner .*\n.* undone /);
});

test.skipIf(!hasTerminal)(
  "at a terminal an admin is asked each time, and a member's write goes to the inbox",
  async () => {
    const service = await startDevices({ described: false });
    const tenant = await tenantWith(service);
    const [admin, member] = [userOf(tenant), userOf(await newMember(tenant))];
    expect((await member.run(["--enable-api-write", WRITE])).code).toBe(4);
    const asking = member.atTerminal([WRITE]);
    expect(await asking.exitCode()).toBe(3);
    const [, id] = /signalbox approvals approve (\S+)/.exec(asking.screen());
    expect(await member.run(["approvals", "approve", id])).toMatchObject(failure(4, "Only an admin"));
    expect((await admin.run(["approvals", "list"])).stdout).toMatch(/ you +PATCH http/);
    expect((await admin.run(["approvals", "show", id.slice(-8)])).stdout).toContain('"active" → "offline"');
    expect((await admin.run(["approvals", "reject", id, "--reason", "No"])).stdout).toMatch(
      /^Rejected PATCH/,
    );
    expect(service.writes()).toEqual([]);

    const waiting = async () => (await tenant.ok("GET", "/approvals")).items;
    const chatting = member.atTerminal([]);
    await chatting.enter(WRITE);
    await chatting.enter("any news?");
    await chatting.answer("Withdraw it and send? [y]es, [n]o: ", "");
    await chatting.sees("Not sent.");
    expect(await waiting()).toHaveLength(1);
    await chatting.enter("never mind");
    await chatting.answer("Withdraw it and send? [y]es, [n]o: ", "y");
    await chatting.sees("echo: never mind");
    expect(await chatting.leave()).toBe(0);
    expect(await waiting()).toEqual([]);

    const terminal = admin.atTerminal(["--auto-approve", WRITE]);
    await terminal.sees('status: "active" → "offline"');
    await terminal.sees("Not checked: ");
    await terminal.answer("[y]es, [n]o: ", "a");
    await terminal.sees("Type one of the letters");
    await terminal.answer("[y]es, [n]o: ", "y");
    await terminal.sees("changes undo");
    expect(await terminal.exitCode()).toBe(0);
    expect(service.writes()).toHaveLength(1);
  },
);
