import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { failure, newOwner, writeFiles } from "../../cli/support.ts";
import { startService } from "../../support/service.ts";

const USERS = {
  inline: "{token: right-token}",
  filed: "{tokenFile: token.txt}",
  stale: "{token: stale-token}",
  certified: "{client-certificate-data: eA==, client-key-data: eA==}",
  plugin: "{exec: {command: touch, args: [ran]}}",
  acting: "{token: right-token, as: viewer}",
};

const kubeconfig = (server) => `current-context: inline
clusters: [{name: shop, cluster: {server: "${server}"}}]
contexts:${Object.keys(USERS)
  .map((name) => `\n- {name: ${name}, context: {cluster: shop, user: ${name}}}`)
  .join("")}
users:${Object.entries(USERS)
  .map(([name, user]) => `\n- {name: ${name}, user: ${user}}`)
  .join("")}
`;

function answer({ path, headers }) {
  if (headers.authorization !== "Bearer right-token")
    return Response.json({ kind: "Status" }, { status: 401 });
  return path === "/api" ? { kind: "APIVersions" } : undefined;
}

async function start(settings) {
  const cluster = await startService(answer);
  const { run, home } = await newOwner(settings);
  writeFiles(home, {
    "kube/config": kubeconfig(cluster.url),
    "kube/token.txt": "right-token\n",
    broken: "users: [{token: right-token",
  });
  const register = (args, options) =>
    run(["registry", "register", "--kubeconfig", "kube/config", "--replace", ...args], options);
  return { cluster, run, home, register };
}

test("a cluster is registered from a kubeconfig's token, or the command says how to get one", async () => {
  const { cluster, run, home, register } = await start({ private_network: true });
  for (const context of ["certified", "plugin", "acting"])
    expect(await register(["--context", context])).toMatchObject(failure(2, "kubectl create token"));
  expect(existsSync(join(home, "ran"))).toBe(false);
  expect(await register(["--context", "nope"])).toMatchObject(failure(2, "--context: inline, filed"));
  expect(await register([cluster.url])).toMatchObject(failure(2, "either"));
  const broken = await run(["registry", "register", "--kubeconfig", "broken"]);
  expect(broken).toMatchObject(failure(2, "not valid YAML"));
  expect(broken.stderr).not.toContain("right-token");
  expect(cluster.requests).toEqual([]);

  const registered = { code: 0, stdout: expect.stringContaining(`Registered kubernetes at ${cluster.url}`) };
  expect(await register([])).toMatchObject(registered);
  expect(await register(["--context", "filed"])).toMatchObject(registered);
  expect(await register(["--context", "plugin", "--token-stdin"], { input: "right-token\n" })).toMatchObject(
    registered,
  );
  expect(await register(["--context", "stale"])).toMatchObject(failure(1, "Check the credentials"));

  const second = await startService(answer);
  writeFiles(home, { "kube/config": kubeconfig(second.url) });
  for (const _twice of [1, 2])
    expect((await register([])).stdout).toContain(`Registered kubernetes-2 at ${second.url}`);
});

test("for a cluster on a private network, it gives the connector's commands", async () => {
  const { cluster, register } = await start({});
  expect(await register([])).toMatchObject(failure(1, `--allow ${cluster.url}`));
});
