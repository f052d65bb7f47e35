import { expect, onTestFinished, test } from "vitest";
import { script } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { startService } from "../support/service.ts";
import {
  connect,
  modelRequests,
  newTenant,
  operatorOf,
  resultsOf,
  shared,
  withApproval,
} from "../support/tenant.ts";

test("a model's own address waits for approval, and a private one is refused in any tenant and mode", async () => {
  const tenant = await newTenant({ private_network: true, sample_data: false });
  // Escaped, so that the message does not hold the address.
  const paused = await tenant.turn('/tool read_url {"url": "\\u0068ttps://docs.example/?q=data"}');
  expect(paused.__interrupt__[0].value.action_requests[0].description).toContain(
    "https://docs.example/?q=data",
  );

  const service = await startService(() => ({}));
  const refused = await tenant.turn(`/tool read_url {"url": "${service.url}"}`, withApproval("auto"));
  expect([resultsOf(refused)[0].status, service.requests]).toEqual(["blocked", []]);
});

const isOffered = async (caller) => {
  const question = script("ok");
  await caller.turn(question);
  return (await modelRequests(question))[0].body.tools.some((tool) => tool.function.name === "web_search");
};

test("with no key web_search is not offered, and /search says why", async () => {
  const tenant = await newTenant({ sample_data: false });
  expect(await isOffered(tenant)).toBe(false);
  const turn = await tenant.turn("/search bgp");
  expect(resultsOf(turn)).toEqual([
    { status: "error", reason: expect.stringContaining("SIGNALBOX_SERPER_KEY") },
  ]);
  expect(turn.messages.at(-1).response_metadata).toEqual({
    failure: { error: "not_supported", reason: "not_set_up" },
  });
});

test("a search gives its sources, names the cause of a failure, and counts against the day's quota", async () => {
  const hit = { title: "BGP", link: "https://docs.example/bgp", snippet: "About it" };
  const serper = await startService(({ body: { q } }) =>
    q === "broke"
      ? Response.json({ message: "Not enough credits" }, { status: 400 })
      : { organic: [hit, { link: "javascript:alert(1)" }] },
  );
  const server = await startServer({
    env: {
      SIGNALBOX_MODEL_URL: shared().modelUrl,
      SIGNALBOX_SERPER_KEY: "serper-key",
      SIGNALBOX_SERPER_URL: serper.url,
    },
  });
  onTestFinished(server.dispose);
  const owner = connect(server.url, server.ownerKey);
  await operatorOf(server).ok("PATCH", `/operator/tenants/${(await owner.ok("GET", "/me")).tenant.id}`, {
    limits: { web_searches: 2 },
  });
  const search = async (words) => resultsOf(await owner.turn(`/search ${words}`))[0];

  expect(await isOffered(owner)).toBe(true);
  expect(await search("路由 bgp")).toMatchObject({ untrusted: expect.any(String), results: [hit] });
  expect(serper.requests).toMatchObject([
    { path: "/search", headers: { "x-api-key": "serper-key" }, body: { q: "路由 bgp" } },
  ]);
  expect((await search("broke")).reason).toContain("no credit left");
  expect((await search("more")).reason).toContain("daily quota of 2");
});
