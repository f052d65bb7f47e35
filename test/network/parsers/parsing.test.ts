import { expect, test } from "vitest";
import { newTenant } from "../../support/tenant.ts";
import { importOutput } from "../support.ts";
import { NTP_OUTPUT, NTP_ROWS, NTP_TEMPLATE, PORTS_TEMPLATE, portsOutput } from "./support.ts";

test("a template is tried, and each kind of fault names its line", async () => {
  const tenant = await newTenant({ sample_data: false });
  const attempt = async (template, text = "a") =>
    (await tenant.request("POST", "/parsers/test", { template, text })).body;
  const rule = (text) => `Value A (a)\n\nStart\n  ${text}`;
  for (const [template, message, text] of [
    [rule("^$A -> Nowhere"), /^Line 4: There is no state named Nowhere/],
    [rule("^$A$"), /^Line 4: A lone \$/],
    [rule("^(a"), /^Line 4: A \( is never closed/],
    ["Value Often A (a)\n\nStart", /^Line 1: "Often" is not an option/],
    [rule('^. -> Error "odd"'), /^Line 4: .*"odd".*line 1 of the text: a/],
    [rule("^(a+)+b"), /^Line 4: Matching takes too many steps/, "a".repeat(60)],
    [rule("^(a|b)*c"), /^Line 4: A group repeats too many times/, "a".repeat(200_000)],
  ])
    expect(await attempt(template, text)).toMatchObject({
      error: "invalid_request",
      message: expect.stringMatching(message),
    });
  // A repeat of optional parts, which some of ntc-templates have, does not run away.
  expect(await attempt(rule("^(\\s*-*)*\\s*$$\n  ^\\s*$A"), `${" ".repeat(40)}a`)).toEqual({
    rows: [{ a: "a" }],
  });
  expect(await attempt(NTP_TEMPLATE, NTP_OUTPUT)).toEqual({ rows: NTP_ROWS });
});

test("a team's own template keeps TextFSM's rows, and fills no table with records that ran together", async () => {
  const tenant = await newTenant({ sample_data: false });
  expect(
    await tenant.ok("POST", "/parsers/test", {
      template: PORTS_TEMPLATE,
      text: portsOutput("shut"),
      explain: true,
    }),
  ).toMatchObject({
    rows: [{ port: "e1", name: "b", mtu: "2" }],
    mixed_at: "MTU 2",
  });

  const lesson = { platform: "other", command: "show ports", template: PORTS_TEMPLATE };
  await tenant.ok("POST", "/parsers", lesson);
  const unparsed = async (state) =>
    (await importOutput(tenant, `a#show ports\n${portsOutput(state)}`, { platform: "other" })).unparsed;
  expect(await unparsed("up")).toEqual([]);
  expect(await unparsed("shut")).toMatchObject([
    { status: "failed", reason: expect.stringContaining("Two records run together") },
  ]);
  const turn = await tenant.turn(`/tool test_template ${JSON.stringify(lesson)}`, {
    agent: "command_learner",
  });
  expect(JSON.stringify(turn)).toContain("Two records run together");

  // With a mark it is read as the built-in ones are.
  await tenant.ok("POST", "/parsers", {
    ...lesson,
    template: PORTS_TEMPLATE.replace("Value", "Value Required").replace("Name ", "Name (?P<_once>)"),
  });
  expect(await unparsed("shut")).toMatchObject([
    { status: "partial", reason: expect.stringContaining('"Name b"') },
  ]);
});
