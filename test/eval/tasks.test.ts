import { uniq } from "es-toolkit";
import { expect, test } from "vitest";
import { attempt } from "../../eval/attempt.ts";
import { totalsOf } from "../../eval/report.ts";
import { isAuto, isChinese } from "../../eval/task.ts";
import { TASKS } from "../../eval/tasks/index.ts";
import { newTeam } from "../../eval/team.ts";
import { script } from "../support/scripted-model.ts";
import { shared } from "../support/tenant.ts";

test("there are 40 tasks or more, half through Auto and a quarter in Chinese, on every real program", () => {
  expect(TASKS.length).toBeGreaterThanOrEqual(40);
  expect(uniq(TASKS.map(({ name }) => name))).toHaveLength(TASKS.length);
  expect(TASKS.filter(isAuto).length).toBeGreaterThanOrEqual(TASKS.length / 2);
  expect(TASKS.filter(isChinese).length).toBeGreaterThanOrEqual(TASKS.length / 4);
  expect(TASKS.map(({ agent }) => agent)).toEqual(expect.arrayContaining(["core", "infra", "netops", "viz"]));
  expect(
    uniq(TASKS.flatMap(({ program }) => program ?? []))
      .sort()
      .join(" "),
  ).toBe("Alertmanager Gitea InfluxDB Kubernetes MariaDB MySQL NetBox PostgreSQL Prometheus");
});

test("a task that passes its time limit fails, and its run is cancelled", async () => {
  const team = await newTeam(shared());
  const task = {
    name: "slow",
    messages: [script({ text: "Well", ending: "hang" })],
    grade: async () => ({}),
  };
  expect((await attempt(team, task, 2)).missed).toEqual(["ended within 2 s"]);
  const threads = await team.client.request("POST", "/threads/search", { body: {} });
  expect(threads.map(({ status }) => status)).not.toContain("busy");
});

test("the totals are given for all, Auto, named agents and Chinese", () => {
  const totals = totalsOf([
    { task: { messages: ["你好"] }, missed: [], modelCalls: 2, tokens: 1000 },
    { task: { messages: ["Hello"] }, missed: ["answers"], modelCalls: 3, tokens: 200 },
    { task: { agent: "viz", messages: ["Hello"] }, missed: [], modelCalls: 4, tokens: 30 },
  ]);
  expect(totals.replace(/ +/g, " ").split("\n")).toEqual([
    "All 2/3 9 1,230",
    "Auto 1/2 5 1,200",
    "Named agent 1/1 4 30",
    "Chinese 1/1 2 1,000",
  ]);
});
