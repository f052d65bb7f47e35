import { expect, test } from "vitest";
import { refusal, teamOn } from "../../support/model-server.ts";
import { newMember, newTenant } from "../../support/tenant.ts";

const CALL = { reasoning: "Check.", call: ["call_1", "get_status", { device: "R1" }] };
const modelFinding = async (caller) =>
  (await caller.ok("GET", "/doctor")).checks.find(({ part }) => part === "model");
const hasResult = (body) => JSON.stringify(body).includes("call_1");

test.each(["custom", "openai", "anthropic"])(
  "a %s model passes by calling a tool and taking its result",
  async (provider) => {
    const { tenant } = await teamOn({ provider }, [
      (body) => (hasResult(body) ? { text: "It is up." } : CALL),
    ]);
    expect(await tenant.ok("POST", "/provider/test")).toEqual({
      ok: true,
      message: "m called a tool and took its result.",
      duration_ms: expect.any(Number),
    });
    expect((await modelFinding(tenant)).state).toBe("ok");
  },
);

test.each([
  [
    "refuses tools",
    (body) => (body.tools ? refusal(400, "Function tools are not supported") : { text: "OK" }),
    /tools are not supported/,
  ],
  ["refuses the result", (body) => (hasResult(body) ? refusal(400, "Bad turn") : CALL), /Bad turn/],
  ["only talks", { text: "R1 is surely up." }, /did not call the tool/],
])("a model that %s does not pass", async (_name, answer, message) => {
  const { tenant } = await teamOn({}, [answer]);
  expect(await tenant.ok("POST", "/provider/test")).toMatchObject({
    ok: false,
    message: expect.stringMatching(message),
  });
  expect(await modelFinding(tenant)).toMatchObject({
    state: "failing",
    message: expect.stringMatching(message),
  });
});

test("a small window is pointed out", async () => {
  const { tenant } = await teamOn({}, [CALL], { "/props": { default_generation_settings: { n_ctx: 4096 } } });
  expect((await tenant.ok("POST", "/provider/test")).warning).toMatch(/only 4,096 tokens.*--ctx-size/);
  expect(await modelFinding(tenant)).toMatchObject({
    state: "warning",
    fix: expect.stringContaining("--ctx-size"),
  });
});

test("the doctor's calls to the platform's model are paid for, so a viewer or an empty balance makes none", async () => {
  const tenant = await newTenant({ credits: 10, sample_data: false });
  const untried = { state: "warning", message: expect.stringContaining("was not tried") };
  expect(await modelFinding(await newMember(tenant, "viewer"))).toMatchObject(untried);
  expect(await modelFinding(await newTenant({ credits: 0, sample_data: false }))).toMatchObject(untried);
  expect((await modelFinding(tenant)).state).toBe("ok");
  expect((await tenant.ok("GET", "/usage")).items.map(({ credits }) => credits)).toEqual([0.0824, 0.0848]);
  expect(await tenant.ok("GET", "/credits")).toMatchObject({ balance: 9.8328, held: 0 });
});
