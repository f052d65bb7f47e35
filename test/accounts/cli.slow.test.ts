import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { failure, hasTerminal, newOwner, newUser, otherServer, writeFiles } from "../cli/support.ts";
import { connect, modelRequests, newMember, shared } from "../support/tenant.ts";

const DAY_MS = 86_400_000;

test("the team's own model is set from stdin, tested, listed and removed, and its key never shows", async () => {
  const { run, json, tenant } = await newOwner({ private_network: true, credits: 0 });
  const set = ["provider", "set", "custom", "--base-url", shared().modelUrl, "--key-stdin"];
  expect(await run(set, { input: "sk-own" })).toMatchObject(failure(2, "--model"));
  const saved = await run([...set, "--model", "scripted", "--context-tokens", "9000"], { input: "sk-own\n" });
  expect(saved.stdout).toMatch(/Model +scripted\nContext +9,000 tokens\n.*\nKey +saved/);
  expect(saved.stdout + saved.stderr).not.toContain("sk-own");

  // A new key alone leaves the rest as it was.
  expect(await json(["provider", "set", "--key-stdin"], { input: "sk-new" })).toMatchObject({
    model: "scripted",
    context_tokens: 9000,
  });
  await tenant.turn(tenant.id);
  expect((await modelRequests(tenant.id))[0].headers.authorization).toBe("Bearer sk-new");
  expect(await run(["provider", "test"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("scripted called a tool"),
  });
  expect((await run(["provider", "models"])).stdout).toBe("scripted\n");

  const refusing = await otherServer((response) => response.writeHead(401).end("{}"));
  expect(await run(["provider", "test", "--base-url", refusing.url])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("failed"),
  });
  expect(await json(["provider", "remove"])).toMatchObject({ source: "platform", has_key: false });
});

test.skipIf(!hasTerminal)(
  "at a terminal the key is hidden, a model is picked, and deleting needs the name",
  async () => {
    const { atTerminal, tenant } = await newOwner({ private_network: true, name: "Lab 7" });
    const setting = atTerminal(["provider", "set", "custom", "--base-url", shared().modelUrl]);
    await setting.answer("API key for custom", "sk-typed");
    await setting.answer("scripted", "");
    expect(await setting.exitCode()).toBe(0);
    expect(setting.raw()).not.toContain("sk-typed");
    expect(await tenant.ok("GET", "/provider")).toMatchObject({ model: "scripted", has_key: true });

    const deleting = atTerminal(["tenant", "delete"]);
    await deleting.answer("to confirm", "Lab 7");
    expect(await deleting.exitCode()).toBe(0);
    expect((await tenant.request("GET", "/me")).status).toBe(401);
  },
);

test("a member is named by email: their spend, shared thread, cap, role and removal", async () => {
  const { run, json, tenant } = await newOwner({ credits: 100 });
  const member = await newMember(tenant);
  const asMember = { env: { SIGNALBOX_TOKEN: member.key } };
  const { thread } = await member.turn("my notes");

  // 100 tokens in and 1 out, at $0.40 and $1.20 a million.
  expect((await run(["usage", "--by", "member", "--since", "1d"])).stdout).toMatch(
    new RegExp(`^${member.email} \\(unverified\\) +1 +100 +1 +0.000041 +0.0824$`, "m"),
  );
  expect((await json(["usage", "--until", "2020-01-01"])).total.calls).toBe(0);
  expect((await run(["usage", "--csv"])).stdout).toMatch(
    new RegExp(`^timestamp,member,.*\n.*,${member.email},.*,0.0824,false\n$`),
  );
  expect((await run(["credits"])).stdout).toMatch(
    /^Balance +99.9176 credits\nHeld +0 credits\n.*web_searches +0/s,
  );

  await run(["threads", "share", thread.slice(-8)], asMember);
  expect((await run(["threads", "list", "--shared"])).stdout).toMatch(
    new RegExp(`${member.email} \\(unverified\\) +idle +my notes`),
  );
  expect((await run(["threads", "show", thread.slice(-8)])).stdout).toContain("echo: my notes");
  expect(await json(["threads", "unshare", thread], asMember)).toEqual({ thread_id: thread, shared: false });

  await run(["members", "cap", member.email.toUpperCase(), "0"]);
  expect(await run(["hello"], asMember)).toMatchObject(failure(6, "monthly cap"));
  await run(["members", "role", member.email, "viewer"]);
  expect((await run(["members", "list"])).stdout).toMatch(
    new RegExp(`${member.email} .* viewer +0.0824 +0$`, "m"),
  );
  await run(["members", "remove", member.email]);
  expect((await member.request("GET", "/me")).status).toBe(401);

  expect((await run(["members", "list", "--former"])).stdout).toContain(`${member.email} (unverified)`);

  const { stdout } = await run(["log", "events", "-n", "100"]);
  expect(stdout).toContain(`${member.email} (unverified, former member)`);
  expect(stdout).toContain(`${member.email}, role: viewer`);
  expect(stdout).toMatch(/no longer shared.*shared with the team.* as member.*100 credits, Starting/s);
  expect(stdout).not.toMatch(/undefined|NaN|[{}]/);
  expect(await run(["log", "verify"])).toMatchObject({ code: 0, stdout: expect.stringContaining("intact") });
});

test("keys, invitations and settings are made, listed and ended", async () => {
  const { run, json, tenant } = await newOwner();
  expect(await run(["keys", "create", "ci", "--expires", "2027-02-30"])).toMatchObject(failure(2, "30d"));
  const made = await run(["keys", "create", "ci", "--role", "viewer", "--expires", "30d"]);
  const holder = connect(tenant.url, made.stdout.trim());
  expect((await holder.ok("GET", "/me")).role).toBe("viewer");
  const { id, expires_at, monthly_cap } = await json(["keys", "cap", "ci", "2.5"]);
  expect([monthly_cap, Math.round((Date.parse(expires_at) - Date.now()) / DAY_MS)]).toEqual([2.5, 30]);
  await run(["keys", "cap", id.slice(-8), "none"]);
  expect((await run(["keys", "list"])).stdout).toMatch(/ ci .* viewer .* none$/m);
  await run(["keys", "revoke", "ci"]);
  expect((await holder.request("GET", "/me")).status).toBe(401);

  expect((await run(["members", "invite", "ann@example.com", "--role", "admin"])).stdout).toMatch(
    /^http\S+join#\S+\n$/,
  );
  expect((await run(["invitations", "list"])).stdout).toMatch(/ann@example.com +admin/);
  await run(["invitations", "revoke", "ann@example.com"]);
  expect((await tenant.ok("GET", "/invitations")).items).toEqual([]);

  const changes =
    "--name Lab --enable-api-write on --second-approver on --cors-origins https://a.test,https://b.test";
  expect(await json(["settings", "set", ...changes.split(" ")])).toEqual({
    name: "Lab",
    enable_api_write: true,
    second_approver: true,
    cors_origins: ["https://a.test", "https://b.test"],
    instructions: "",
  });
  expect(
    (await run(["settings", "set", "--second-approver", "off", "--cors-origins", "any"])).stdout,
  ).toMatch(/write +on\nsecond-approver +off\ncors-origins +any/);
});

test("a tenant is exported, and deleted only by its name", async () => {
  const { run, home, tenant } = await newOwner();
  expect((await run(["tenant", "export", "all.zip"])).code).toBe(0);
  expect(Object.keys(unzipSync(readFileSync(join(home, "all.zip"))))).toContain("tenant.json");
  expect(statSync(join(home, "all.zip")).mode & 0o777).toBe(0o600);
  expect(await run(["tenant", "export", "all.zip"])).toMatchObject(failure(2, "--force"));
  expect(await run(["tenant", "delete", "--confirm", "Other"])).toMatchObject(
    failure(2, "Nothing was deleted"),
  );
  expect((await run(["tenant", "delete", "--confirm", "Test"])).code).toBe(0);
  expect((await tenant.request("GET", "/me")).status).toBe(401);
});

test.for(["destroy", "end"])(
  "an export that stops half way (%s) leaves the old file, and no other",
  async (ending) => {
    const { url } = await otherServer((response) =>
      response.write("PK\x03\x04half", () => response[ending]()),
    );
    const { run, home } = newUser({ SIGNALBOX_URL: url, SIGNALBOX_TOKEN: "key" });
    writeFiles(home, { "all.zip": "old" });
    expect(await run(["tenant", "export", "all.zip", "--force"])).toMatchObject(failure(1, "broke off"));
    expect([readdirSync(home), readFileSync(join(home, "all.zip"), "utf8")]).toEqual([["all.zip"], "old"]);
  },
);

test("a broken audit chain fails the check, and names the event", async () => {
  const problem = { kind: "edited", seq: 7, message: "Event 7 has been \x1b[2Jedited." };
  const { url } = await otherServer((response) =>
    response.end(JSON.stringify({ ok: false, events: 6, head: "h", problem })),
  );
  expect(await newUser().run(["log", "verify", "--url", url, "--token", "key"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("broken. Event 7 has been edited."),
  });
});
