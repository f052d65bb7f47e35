// The real script, with a stand-in for wrangler. A local server on PostgreSQL plays the deployment.
import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { failure, newUser, writeFiles } from "../cli/support.ts";
import { findPostgres, startPostgres } from "../support/postgres.ts";
import { freePort, ROOT, startServer } from "../support/server.ts";
import { connect, operatorOf } from "../support/tenant.ts";

const initdb = findPostgres();

// One test runs five deploys.
vi.setConfig({ testTimeout: 300_000 });

function newOperator(settings) {
  const { home, run } = newUser();
  const [accountFile, settingsFile] = [join(home, "account.json"), join(home, ".env.deploy")];
  const standIn = `#!/bin/sh\nexec "${process.execPath}" "${import.meta.dirname}/wrangler.mjs" "$@"\n`;
  writeFiles(home, { "bin/wrangler": standIn, "account.json": "{}" });
  chmodSync(join(home, "bin", "wrangler"), 0o755);
  const operator = {
    home,
    settingsFile,
    account: () => JSON.parse(readFileSync(accountFile, "utf8")),
    setAccount: (fields) => writeFileSync(accountFile, JSON.stringify({ ...operator.account(), ...fields })),
    // The real wrangler is not on this PATH.
    deploy: (args = [], env = {}) =>
      run(args, {
        program: [process.execPath, join(ROOT, "scripts", "deploy.ts")],
        env: { PATH: join(home, "bin"), ACCOUNT_FILE: accountFile, ...env },
      }),
  };
  operator.setAccount({ bundleBytes: 1000, calls: [], changes: [] });
  writeFileSync(
    settingsFile,
    Object.entries(settings)
      .map((entry) => entry.join("="))
      .join("\r\n"),
  );
  return operator;
}

test("a dry run names every bad setting, refuses a bundle that is too large, and changes nothing", async () => {
  const { deploy, account, setAccount, settingsFile } = newOperator({
    SIGNALBOX_DATABASE_URL: "postgres://me:hunter2@unused.neon.tech/none",
  });
  const refused = await deploy(["--dry-run"], {
    SIGNALBOX_DATABASE_URL: "",
    SIGNALBOX_MODEL_URL: "http://localhost:11434/v1",
    SIGNALBOX_MODEL: "home-made",
    SIGNALBOX_MASTER_SECRET: "short",
  });
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/DATABASE_URL must.*has no price.*MODEL_URL must.*MASTER_SECRET needs/s);
  expect(account().calls).toEqual([]);

  expect(await deploy(["--dry-run"])).toMatchObject({ code: 0 });
  expect(account().calls).toEqual(Array(3).fill(expect.stringMatching(/^deploy --dry-run /)));
  expect(readFileSync(settingsFile, "utf8")).not.toContain("MASTER");
  setAccount({ bundleBytes: 65 * 1024 * 1024 });
  expect(await deploy(["--dry-run"])).toMatchObject(failure(1, "is 65 MB, and Cloudflare takes 64 MB"));
});

test.skipIf(!initdb)("a first deploy makes the keys and a tenant, and later ones keep them", async () => {
  const postgres = await startPostgres(initdb);
  onTestFinished(postgres.dispose);
  const { deploy, account, setAccount, settingsFile, home } = newOperator({
    SIGNALBOX_DATABASE_URL: postgres.url,
    // The local host puts its own endpoint in the place of this one.
    SIGNALBOX_DATABASE_HTTP_URL: "https://sql.example.invalid",
    SIGNALBOX_SERPER_KEY: "a-search-key",
  });

  // An account that cannot be asked is not taken for an empty one.
  setAccount({ isDown: true });
  expect(await deploy()).toMatchObject(failure(1, "Authentication error"));
  expect(account().changes).toEqual([]);

  const port = await freePort();
  setAccount({ isDown: false, url: `http://127.0.0.1:${port}` });
  const first = deploy();
  await expect.poll(() => account().secrets, { timeout: 120_000 }).toBeDefined();
  const { secrets } = account();
  expect(await postgres.query("SELECT * FROM tenants")).toEqual([]);
  writeFiles(home, { "data/operator_token": secrets.SIGNALBOX_OPERATOR_TOKEN });
  const server = await startServer({ port, data: join(home, "data"), env: secrets });
  onTestFinished(() => server.dispose());

  const { code, stdout, stderr } = await first;
  expect(code, stdout + stderr).toBe(0);
  expect(stdout).toContain("ok     One run with 50 sandbox calls");
  expect(stdout).toContain(`Operator's key   ${secrets.SIGNALBOX_OPERATOR_TOKEN}`);
  expect(stdout).not.toContain(secrets.SIGNALBOX_MASTER_SECRET);
  expect(account().changes).toEqual([
    "bucket signalbox-files",
    ...["signalbox-sandbox", "signalbox-code", "signalbox"].map((name) => `deploy ${name}`),
  ]);
  expect(secrets).toEqual({ ...parseEnv(readFileSync(settingsFile, "utf8")), SIGNALBOX_LOG_LEVEL: "info" });
  expect(statSync(settingsFile).mode & 0o777).toBe(0o600);
  const [, url, key] = /Sign in +(\S+)\n +Owner's API key +(\S+)/.exec(stdout);
  expect((await fetch(url, { redirect: "manual" })).headers.has("set-cookie")).toBe(true);
  expect(await connect(server.url, key).tableNames()).toContain("netops.devices");
  const tenants = await operatorOf(server).ok("GET", "/operator/tenants");

  const slip = { SIGNALBOX_MASTER_SECRET: "x".repeat(40), SIGNALBOX_SERPER_KEY: "" };
  expect(await deploy([], slip)).toMatchObject(failure(1, "also has SIGNALBOX_SERPER_KEY"));
  const second = await deploy(["--prune"], slip);
  expect(second).toMatchObject({ code: 0, stdout: expect.not.stringContaining("sbx_") });
  expect(account().secrets).toEqual({ ...secrets, SIGNALBOX_SERPER_KEY: undefined });

  // The server is not started again, so the model that this deploy names is missing from it.
  const model = { SIGNALBOX_MODEL_URL: "https://model.example.invalid", SIGNALBOX_MODEL_PRICE: "1,2" };
  const stdoutOfFailure = expect.stringContaining("FAILED The doctor's checks: model: No model");
  expect(await deploy([], model)).toMatchObject({ code: 1, stdout: stdoutOfFailure });
  expect(await operatorOf(server).ok("GET", "/operator/tenants")).toEqual(tenants);
  for (const value of Object.values(secrets).filter(({ length }) => length > 8))
    expect(account().calls.join()).not.toContain(value);
});
