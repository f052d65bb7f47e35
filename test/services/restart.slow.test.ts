import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../support/server.ts";
import { answer, apiResult, propose, startDevices } from "../support/service.ts";
import { connect, decide, newTenant, operatorOf, resultsOf } from "../support/tenant.ts";

const write = (id) => ({ method: "PATCH", path: `/devices/${id}/`, body: { site: 2 } });

test("a write survives kill -9 unsent or sent once, and the flag unlocks only its own tenant and start", async () => {
  const args = ["--enable-api-write"];
  const server = await startServer({ args, env: { SIGNALBOX_MASTER_SECRET: "first" } });
  onTestFinished(() => server.dispose());
  const owner = connect(server.url, server.ownerKey);
  const isUnlocked = async (caller) => (await caller.ok("GET", "/settings")).enable_api_write;
  expect([
    await isUnlocked(owner),
    await isUnlocked(await newTenant({ sample_data: false }, server)),
  ]).toEqual([true, false]);

  const service = await startDevices({
    intercept: ({ method, path }) => method === "PATCH" && path === "/devices/1/" && new Promise(() => {}),
  });
  await owner.ok("POST", "/services", {
    name: "svc",
    url: service.url,
    readonly: false,
    auth: { secret: "a-long-secret" },
  });
  const [inFlight, waiting] = [await propose(owner, write(1)), await propose(owner, write(2))];
  const { run_id } = await owner.ok("POST", `/threads/${inFlight.thread}/runs`, decide({ type: "approve" }));
  await expect.poll(service.writes).toHaveLength(1);

  await server.crash();
  await server.start({ SIGNALBOX_MASTER_SECRET: "second", SIGNALBOX_MASTER_SECRET_PREVIOUS: "first" });
  expect((await operatorOf(server).ok("POST", "/operator/reseal")).resealed).toBe(1);
  expect(resultsOf(await owner.sdk.runs.join(inFlight.thread, run_id))[0].reason).toContain(
    "Outcome unknown",
  );
  expect((await answer(owner, waiting)).status).toBe("success");
  expect(service.writes().map(([, path]) => path)).toEqual(["/devices/1/", "/devices/2/"]);
  expect((await owner.ok("GET", `/changes/${inFlight.proposal.id}`)).status).toBe("unknown");

  await owner.ok("PATCH", "/settings", { enable_api_write: false });
  expect((await apiResult(owner, write(2))).status).toBe("blocked");
  await server.stop();
  args.length = 0;
  await server.start({ SIGNALBOX_MASTER_SECRET: "second" });
  expect(await isUnlocked(owner)).toBe(false);
  await apiResult(owner, { path: "/devices/2/" });
  expect(service.requests.at(-1).headers.authorization).toBe("Bearer a-long-secret");
});
