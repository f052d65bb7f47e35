import { afterAll, expect, test } from "vitest";
import { failure, newUser, otherServer } from "../cli/support.ts";
import { startServer } from "../support/server.ts";
import { connect, newMember, newTenant, shared } from "../support/tenant.ts";

// The service's settings are changed here, so the shared server will not do.
const server = await startServer({
  env: {
    SIGNALBOX_MODEL_URL: shared().modelUrl,
    SIGNALBOX_MODEL: "scripted",
    SIGNALBOX_MODEL_PRICE: "0.4,1.2,0.1",
  },
});
afterAll(() => server.dispose());

const { run, json } = newUser();
const local = (line) => ["operator", ...line.split(" "), "--data", server.data];

test("a tenant is made, refused for want of credits, topped up, limited, suspended and billed", async () => {
  const { id, api_key } = await json(local("create Acme"));
  const asOwner = { env: { SIGNALBOX_URL: server.url, SIGNALBOX_TOKEN: api_key } };
  expect((await run(local("settings --sign-up off --top-up-url https://pay.test/"))).stdout).toMatch(
    /^sign-up +off$/m,
  );
  expect(await run(["hello"], asOwner)).toMatchObject(failure(6, "https://pay.test/"));

  for (const _ of [1, 2])
    expect((await json(local("grant acme 10 --idempotency-key invoice-1"))).balance).toBe(10);
  expect(await run(local("grant acme -2.5"))).toMatchObject(failure(2, "--reason"));
  expect((await run(local(`grant ${id.slice(-8)} -2.5 --reason Refund`))).stdout).toContain("7.5 credits");
  expect((await run(["credits", "grants"], asOwner)).stdout).toMatch(/-2.5 +Refund\n.* 10\n$/);

  expect((await run(local(`limits ${id} --runs-per-minute 0 --private-network on`))).stdout).toMatch(
    /runs-per-minute +0\n.*private-network +on/s,
  );
  expect(await run(["hello"], asOwner)).toMatchObject(failure(7, "Try again in"));

  await run(local("suspend Acme"));
  expect((await run(local("tenants"))).stdout).toMatch(/Acme +suspended +7.5 /);
  expect(await json(["credits"], asOwner)).toMatchObject({ balance: 7.5 });
  await run(local("restore Acme"));
  expect((await connect(server.url, api_key).ok("GET", "/me")).tenant.suspended).toBe(false);

  expect((await run(local("statement --since 1d"))).stdout).toMatch(/Acme +0 +7.5 +0 +7.5 /);
  expect((await run(local("statement --csv"))).stdout).toContain(`\n${id},Acme,false,0,7.5,0,7.5,0,0\n`);
});

test("a tenant that is named like another's id gets none of its grants", async () => {
  const { id } = await newTenant({ sample_data: false }, server);
  await newTenant({ name: id.slice(-8), sample_data: false }, server);
  expect(await run(local(`grant ${id.slice(-8)} 5`))).toMatchObject(failure(2, "matches 2 tenants"));
});

test("the key can come from the environment, and a local one goes to no other address", async () => {
  const env = { SIGNALBOX_URL: server.url, SIGNALBOX_OPERATOR_TOKEN: server.operatorKey };
  const { email } = await newMember(await newTenant({ sample_data: false }, server));
  expect((await run(["operator", "reset-password", email], { env })).stdout).toMatch(
    /^http\S+reset-password#\S+\n$/,
  );
  expect(await json(["operator", "reseal"], { env })).toEqual({ resealed: 0, unreadable: [] });

  const other = await otherServer((response) => response.end("{}"));
  expect(await run(local(`tenants --url ${other.url}`), { env })).toMatchObject(
    failure(4, "no operator's key"),
  );
  expect(other.keys).toEqual([]);
});

test("a grant whose reply is lost says how to repeat it safely", async () => {
  const id = crypto.randomUUID();
  let sent = "";
  const { url } = await otherServer((response, { method, headers }) => {
    if (method === "GET") return response.end(JSON.stringify({ id, name: "Acme" }));
    sent = headers["idempotency-key"];
    response.destroy();
  });
  const outcome = await run(["operator", "grant", id, "5", "--url", url, "--token", "key"]);
  expect(outcome).toMatchObject(failure(5, `--idempotency-key ${sent}\n`));
});
