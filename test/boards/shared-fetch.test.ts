import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { imported } from "../data/support.ts";
import { startService, tenantWith } from "../support/service.ts";
import { newMember, newTenant } from "../support/tenant.ts";
import { boardOf, select } from "./source-support.ts";
import { set } from "./support.ts";

/** The service numbers its replies. It holds them while `hold` is a promise, and fails while `isDown`. */
async function counting(more) {
  const state = { count: 0, hold: undefined, isDown: false };
  const service = await startService(async ({ path }) => {
    if (path !== "/count") return undefined;
    const n = ++state.count;
    await state.hold;
    return state.isDown ? new Response("", { status: 500 }) : { count: 1, next: null, results: [{ n }] };
  });
  const owner = await tenantWith(service);
  const data = { service: "svc", path: "/count", params: { since: "{{time_from}}" } };
  const board = await boardOf(owner, { a: data }, more);
  await owner.ok("PATCH", board.path, { sharing: "view" });
  const seen = async (body, who) => {
    const { a } = (await board.read(body, who)).of;
    return a.rows?.[0][0] ?? a.error;
  };
  return { state, service, owner, board, seen };
}

test("teammates, viewers and a link's visitors share one fetch, at once and afterwards", async () => {
  const { state, owner, board, seen } = await counting({ filters: [select("unused", ["x"])] });
  const [mate, viewer, link] = [await newMember(owner), await newMember(owner, "viewer"), await board.link()];
  const [before, { promise, resolve }] = [state.count, Promise.withResolvers()];
  state.hold = promise;
  const all = Promise.all([owner, mate, viewer].flatMap((who) => range(3).map(() => board.read({}, who))));
  await expect.poll(() => state.count).toBe(before + 1);
  const visit = link.read();
  resolve();
  const replies = [...(await all), await visit, await board.read({ filters: { unused: "x" } })];
  expect(state.count).toBe(before + 1);
  for (const { of, time_range } of replies)
    expect([of.a.rows, time_range]).toEqual([[[before + 1]], replies[0].time_range]);
  expect(await seen({ time_range: "7d" })).toBe(before + 2);
  expect((await link.read({ max_age: 0 })).of.a.rows).toEqual([[before + 3]]);
});

test("a refresh, an edit and a changed service each fetch again, and a failure is not kept", async () => {
  const { state, service, owner, board, seen } = await counting();
  await seen();
  expect([await seen({ max_age: 0 }), await seen()]).toEqual([state.count, state.count]);
  const refreshed = state.count;

  await board.edit(1, set("nodes[0].data.params.more", 1));
  expect(await seen()).toBe(refreshed + 2);
  await owner.ok("DELETE", "/services/svc");
  expect(await seen()).toContain("no service");
  await owner.ok("POST", "/services", { name: "svc", url: service.url });
  expect(await seen()).toBe(refreshed + 3);

  state.isDown = true;
  expect([await seen({ max_age: 0 }), await seen()]).toEqual(Array(2).fill(expect.stringContaining("500")));
  state.isDown = false;
  expect(await seen()).toBe(state.count);
});

test("rows older than the period are fetched again", async () => {
  const { seen } = await counting({ meta: { refresh: 5 } });
  const first = await seen();
  await expect.poll(() => seen({ max_age: 3600 }), { timeout: 30_000, interval: 500 }).toBe(first + 1);
});

test("a viewer gets no shared rows of a service once the board's owner may not read it", async () => {
  const { owner } = await counting();
  const [maker, viewer] = [await newMember(owner), await newMember(owner, "viewer")];
  const board = await boardOf(maker, { a: { service: "svc", path: "/count" } });
  await maker.ok("PATCH", board.path, { sharing: "view" });
  expect((await board.read({}, viewer)).of.a.rows).toHaveLength(1);
  await owner.ok("DELETE", `/members/${maker.userId}`);
  expect((await board.read({}, owner)).of.a.rows).toHaveLength(1);
  expect((await board.read({}, viewer)).of.a).toEqual({ error: expect.stringContaining("member role") });
});

test("quota is spent for real fetches, and a changed table is seen at once", async () => {
  const tenant = await newTenant({ sample_data: false });
  await imported(tenant, "n\n1\n", { name: "t" });
  const board = await boardOf(tenant, { a: { sql: "SELECT sum(n) FROM t" }, b: { sql: "SELECT n FROM t" } });
  const used = async () =>
    (await tenant.ok("GET", "/quotas")).items.find(({ name }) => name === "sql_queries").used;
  const before = await used();
  for (const _ of range(3)) await board.read();
  expect(await used()).toBe(before + 1);
  await imported(tenant, "n\n2\n", { name: "t", mode: "append" });
  expect((await board.read()).of.a.rows).toEqual([[3]]);
});

test("a fetch outlives the viewer who started it", async () => {
  const { state, owner, board, seen } = await counting();
  const [before, leaving, { promise, resolve }] = [
    state.count,
    new AbortController(),
    Promise.withResolvers(),
  ];
  state.hold = promise;
  const first = fetch(`${owner.url}${board.path}/data`, {
    method: "POST",
    headers: { "x-api-key": owner.key, "content-type": "application/json" },
    body: "{}",
    signal: leaving.signal,
  });
  await expect.poll(() => state.count).toBe(before + 1);
  const second = seen();
  leaving.abort();
  await expect(first).rejects.toThrow();
  await owner.ok("GET", board.path);
  resolve();
  expect(await second).toBe(before + 1);
});

test("a changed credential fetches again, and a revoked link or a deleted board gives no kept rows", async () => {
  const { state, owner, board, seen } = await counting();
  const [revoked, kept] = [await board.link(), await board.link()];
  const before = await seen();
  await owner.ok("PATCH", "/services/svc", { auth: { secret: "another-token-4711" } });
  expect(await seen()).toBe(state.count);
  expect(state.count).toBeGreaterThan(before);
  await owner.ok("DELETE", `${board.path}/links/${revoked.id}`);
  expect([(await revoked.ask()).status, (await kept.ask()).status]).toEqual([404, 200]);
  await owner.ok("DELETE", board.path);
  expect((await kept.ask()).status).toBe(404);
});
