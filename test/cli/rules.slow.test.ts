import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { propose, startDevices } from "../support/service.ts";
import { newMember } from "../support/tenant.ts";
import { newOwner } from "./support.ts";

test("standing instructions are set from a file, shown whole, and cleared", async () => {
  const { run, home } = await newOwner({ sample_data: false });
  const file = join(home, "rules.md");
  writeFileSync(file, "Quote a ticket.\n不要碰 db-1。\n");
  await run(["settings", "set", "--instructions-file", file]);
  expect((await run(["settings", "show"])).stdout).toMatch(
    /Standing instructions:\nQuote a ticket.\n不要碰 db-1。\n$/,
  );
  expect((await run(["settings", "set", "--instructions", ""])).stdout).toMatch(/^instructions +none$/m);
});

test("own and shared threads are found by a message", async () => {
  const { run, tenant } = await newOwner({ sample_data: false });
  const member = await newMember(tenant);
  await tenant.turn("The Falcon outage", { thread: (await tenant.turn("Mine")).thread });
  const { thread } = await member.turn("Theirs");
  await member.turn("Another FALCON outage", { thread });
  await member.ok("PUT", `/threads/${thread}/share`);
  expect((await run(["threads", "search", "falcon", "outage"])).stdout).toMatch(
    /^\w{8} .* \(shared\) +Theirs\n {2}Another FALCON outage\n\w{8} .* Mine\n {2}The Falcon outage\n$/,
  );
  expect((await run(["threads", "list", "--search", "falcon"])).stdout).toMatch(/Mine +The Falcon outage\n$/);
});

test("a review shows the notes that bear on the write, and a call that they held back has not failed", async () => {
  const { run, tenant } = await newOwner({ sample_data: false, private_network: true });
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  await tenant.ok("POST", "/services", { name: "svc", url: (await startDevices()).url, readonly: false });
  await run(["kb", "note", "Freeze", "Never change R1 on Fridays."]);
  const { id, thread } = await propose(tenant, { method: "PATCH", path: "/devices/1/", body: { site: 2 } });
  const line = 'Team note "Freeze": Never change R1 on Fridays.';
  expect((await run(["approvals", "show", id])).stdout).toContain(line);
  expect((await run(["threads", "show", thread])).stderr).toContain(line);

  const patch = call("api_request", {
    service: "svc",
    method: "PATCH",
    path: "/devices/1/",
    body: { site: 2 },
  });
  const { stderr } = await run(["ask", script(patch, "I left it.")]);
  expect(stderr).toContain("• api_request: held back to read the team's notes: Freeze");
});
