import { expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { modelRequests, newMember, newTenant, resultsOf } from "../support/tenant.ts";

const tenant = await newTenant();

const BY_REGION = "SELECT region, sum(revenue) AS revenue FROM sample.sales GROUP BY 1";

/** Makes a call, and in the next turn of the thread charts its result. */
async function chartOf(read, chart = {}) {
  const first = await tenant.turn(script(read, "Read"));
  const [{ result_id }] = resultsOf(first);
  const args = { result_id, type: "bar-chart", title: "Sales", ...chart };
  const turn = await tenant.turn(script(call("show_chart", args), "Drawn"), { thread: first.thread });
  return { result_id, thread: first.thread, shown: resultsOf(turn).at(-1) };
}

test("a result is drawn from its handle, and comes with the query that would keep it live", async () => {
  const { result_id, thread, shown } = await chartOf(call("execute_sql", { sql: BY_REGION }));
  expect(shown).toEqual({
    status: "success",
    widget: { type: "bar-chart", title: "Sales", data: { result_id }, config: { x: "region", y: "revenue" } },
    live: { sql: BY_REGION },
  });
  expect((await tenant.ok("GET", `/threads/${thread}/board`)).board_id).toBeNull();
});

test("a service's series gets a line for each site", async () => {
  const read = { service: "sample-inventory", path: "/traffic", params: { step: 600 } };
  const { shown } = await chartOf(call("api_request", read), { type: "line-chart" });
  expect(shown).toMatchObject({ widget: { config: { x: "time", y: "bps", series: "site" } }, live: read });
});

test("braces that a call sent as they were stay so in its live query", async () => {
  const read = { service: "sample-inventory", path: "/traffic", params: { step: 600, as: "{{site}}" } };
  const { shown } = await chartOf(call("api_request", read), { type: "line-chart" });
  expect(shown.live.params.as).toBe("\\{{site}}");
});

test("a teammate and a viewer can draw the chart once its thread is shared", async () => {
  const { thread, shown } = await chartOf(call("execute_sql", { sql: BY_REGION }));
  const others = [await newMember(tenant), await newMember(tenant, "viewer")];
  const statuses = () =>
    Promise.all(
      others.map(async (who) => (await who.request("POST", "/boards/preview", shown.widget)).status),
    );
  expect(await statuses()).toEqual([404, 404]);
  await tenant.ok("PUT", `/threads/${thread}/share`, { shared: true });
  expect(await statuses()).toEqual([200, 200]);
});

test("a query over inputs cannot be kept live", async () => {
  const [{ result_id }] = resultsOf(await tenant.turn(script(call("execute_sql", { sql: BY_REGION }))));
  const { shown } = await chartOf(call("execute_sql", { sql: "SELECT * FROM t", inputs: { t: result_id } }));
  expect(shown.status).toBe("success");
  expect(shown.live).toBeUndefined();
});

test.each([
  ["SELECT 'r1' d, 60 v UNION ALL SELECT 'r1', 70", {}, /2 rows fall on one point/],
  ["SELECT 'a' d, -1 v", { type: "pie-chart" }, /negative slice/],
  ["SELECT 'a' d, 1 v WHERE 0", {}, /no rows/],
  [BY_REGION, { config: { y: "profit" } }, /no column "profit"/],
  [BY_REGION, { config: { colour: "red" } }, /options of bar-chart/],
  [BY_REGION, { result_id: "nothing" }, /not found|no such|does not exist/i],
])("what cannot be drawn truly is refused: %s %j", async (sql, chart, reason) => {
  const { shown } = await chartOf(call("execute_sql", { sql }), chart);
  expect(shown).toMatchObject({ status: "error", reason: expect.stringMatching(reason) });
});

test("a sub-agent is not offered it, since its steps are not kept", async () => {
  const task = script("ok");
  const question = script(call("ask_agent", { agent: "infra", task }), "Done");
  await tenant.turn(question);
  const offers = (await modelRequests(question)).concat(await modelRequests(task)).map(({ body }) => ({
    isCore: body.messages[0].content.startsWith("You are Core"),
    isOffered: body.tools.some((tool) => tool.function.name === "show_chart"),
  }));
  expect(offers).toContainEqual({ isCore: false, isOffered: false });
  expect(offers.filter(({ isCore, isOffered }) => isCore !== isOffered)).toEqual([]);
});
