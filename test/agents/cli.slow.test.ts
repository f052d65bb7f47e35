import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { failure, hasTerminal, newOwner, writeFiles } from "../cli/support.ts";

const manifest = (version, tools) =>
  `name: Racks\ndescription: Knows racks.\nversion: ${version}\ntools: [${tools}]\n`;

test("an agent is started, installed, asked and removed", async () => {
  const owner = await newOwner({ sample_data: false });
  expect((await owner.run(["agent", "new", "racks"])).code).toBe(0);
  expect(await owner.run(["agent", "new", "racks"])).toMatchObject(failure(1, "is not empty"));
  expect(await owner.run(["agent", "install", "racks"])).toMatchObject(failure(2, "execute_sql (reads)"));
  expect((await owner.run(["agent", "install", "racks", "--yes"])).stdout).toBe("Installed racks 0.1.0.\n");
  await owner.run(["agent", "new", "sum-up", "--skill"]);
  expect((await owner.run(["agent", "install", "sum-up", "-y"])).stderr).toContain(
    "These agents get it: core",
  );
  expect((await owner.run(["agents"])).stdout).toMatch(
    /core .*builtin.*racks +agent +0.1.0 +managed.*sum-up +skill/s,
  );
  expect((await owner.run(["agent", "show", "racks"])).stdout).toContain("--- references/glossary.md");

  writeFiles(join(owner.home, "racks"), { "MANIFEST.yaml": manifest("1.0.0", "nope") });
  expect(await owner.run(["agent", "install", "racks", "-y"])).toMatchObject(failure(1, "line 4: tools[0]"));

  const { thread_id, agent_id } = await owner.json(["--agent", "racks", "hello there"]);
  expect(agent_id).toBe("racks");
  expect((await owner.run(["agent", "remove", "racks", "--yes"])).code).toBe(0);
  const refused = await owner.run(["--thread", thread_id, "hello again"]);
  expect(refused).toMatchObject(failure(1, '"racks", has been removed'));
  expect(refused.stderr).toContain("--agent");
  expect((await owner.run(["--thread", thread_id, "--agent", "core", "hello again"])).code).toBe(0);
});

test("an agent comes from git without its code or links, and an upgrade shows its new tools", async () => {
  const owner = await newOwner({ sample_data: false });
  const repository = join(owner.home, "repository");
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: repository,
    });
  writeFiles(owner.home, { "outside/SKILL.md": "private" });
  writeFiles(join(repository, "agents/racks"), {
    "MANIFEST.yaml": manifest("1.0.0", "execute_sql"),
    "PROMPT.md": "You know racks.",
    "scripts/run.sh": "true",
  });
  symlinkSync(join(owner.home, "outside/SKILL.md"), join(repository, "agents/racks/linked.md"));
  symlinkSync(join(owner.home, "outside"), join(repository, "away"));
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "First");
  git("tag", "v1");
  writeFiles(repository, { "agents/racks/MANIFEST.yaml": manifest("2.0.0", "execute_sql, drop_table") });
  git("commit", "-qam", "Second");

  const url = `file://${repository}`;
  const install = (...args) => owner.run(["agent", "install", url, "--yes", ...args]);
  expect((await install("--ref", "v1", "--path", "agents/racks")).stderr).toMatch(
    /Left out 2 .*run.sh, .*linked.md/,
  );
  const { files, ...installed } = await owner.json(["agent", "show", "racks"]);
  expect(installed).toMatchObject({ version: "1.0.0", origin: `${url} v1 agents/racks` });
  expect(Object.keys(files)).toEqual(["MANIFEST.yaml", "PROMPT.md"]);
  expect(await install()).toMatchObject({
    stdout: "Replaced racks 1.0.0 with 2.0.0.\n",
    stderr: expect.stringMatching(/drop_table \(NEW, changes data\).*execute_sql \(reads\)/s),
  });
  expect(await install("--path", "away")).toMatchObject(failure(1, 'no folder "away"'));
  expect(await install("--ref=--tags")).toMatchObject(failure(1, "--tags"));
});

test.runIf(hasTerminal)("installing asks first", async () => {
  const owner = await newOwner({ sample_data: false });
  await owner.run(["agent", "new", "racks"]);
  for (const [reply, code, count] of [
    ["n", 130, 0],
    ["y", 0, 1],
  ]) {
    const terminal = owner.atTerminal(["agent", "install", "racks"]);
    await terminal.answer("(y/N)", reply);
    expect(await terminal.exitCode()).toBe(code);
    expect((await owner.tenant.ok("GET", "/packages")).items).toHaveLength(count);
  }
});
