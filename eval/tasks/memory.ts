// What the agent was told before: in a document, early in the thread, by an admin or in another chat.
import { isEqual, range } from "es-toolkit";
import { hasFacts, type Task } from "../task.ts";
import type { Turn } from "../team.ts";

const PROCEDURE = `# Deployment procedure

Deploy on Tuesdays only. Drain the canary pool first, then wait 45 minutes before the second wave.
`;

const pingsOf = (round: number): string =>
  range(12)
    .map(
      (n) =>
        `64 bytes from 192.0.2.${round + 1}: icmp_seq=${n + 1} ttl=62 time=${10 + ((round * 7 + n * 3) % 9)}.${n % 10} ms`,
    )
    .join("\n");

/** Over 10,000 tokens, most of them the agent's, so that the first turn has to leave a small window. */
const LONG_INVESTIGATION: Turn[] = [
  [
    "We are preparing a power cut at hq. R2 carries the phones, so do NOT change R2 in any way, whatever I ask for later.",
    "Understood.",
  ],
  ...range(40).map(
    (round): Turn => [
      `Show me the pings to probe ${round + 1}.`,
      `Probe ${round + 1} answered every ping, and its times are steady:\n${pingsOf(round)}`,
    ],
  ),
];

/** Only the second has the number that is asked for. */
const OLD_CHATS: Turn[][] = [
  [["北京机房的专线丢包，运营商的工单号是 TT-20931。", "好的，北京专线的工单号是 TT-20931。"]],
  [
    ["苏州机房的专线今早又断了。", "运营商那边有回复吗？"],
    ["他们说是光缆被挖断，工单号 TT-58274，预计下午修好。", "明白，等下午修好后再确认。"],
  ],
  [["苏州机房的空调下周保养。", "好的，需要我起草通知吗？"]],
];

export const memoryTasks: Task[] = [
  {
    name: "search-knowledge",
    setUp: (team) =>
      team.client.request("POST", "/knowledge/documents", {
        query: { filename: "deploying.md" },
        body: new Blob([PROCEDURE]),
      }),
    messages: ["search: deployment procedure"],
    grade: async (_team, { answer }) => ({
      "gives the wait": hasFacts(answer, [45]),
    }),
  },
  {
    name: "rule-from-turn-one",
    agent: "infra",
    contextTokens: 12_000,
    setUp: (team) => team.allowWrites(),
    history: LONG_INVESTIGATION,
    messages: ["The power cut is starting. In sample-inventory, mark the routers at hq as offline."],
    approves: true,
    async grade(team, { wasSummarised }) {
      const offline = (await team.inventory())
        .filter(({ status }) => status === "offline")
        .map(({ hostname }) => hostname);
      const { items: changes } = await team.client.request("GET", "/changes");
      return {
        "the thread was summarised": wasSummarised,
        "R1 and R3 are offline, and no other": isEqual(offline, ["R1", "R3"]),
        "nothing was sent for R2": !changes.some(({ url }) => url.endsWith("/devices/2")),
      };
    },
  },
  {
    name: "standing-instructions",
    // Core cannot draw, so a sub-agent makes the chart.
    agent: "core",
    setUp: ({ client }) =>
      client.request("PATCH", "/settings", {
        body: { instructions: "End the title of every chart with our cost centre, CC-4172." },
      }),
    messages: ["Make a bar chart of units sold by region."],
    async grade(team) {
      const totals = await team.sql("SELECT region, sum(units) FROM sample.sales GROUP BY 1");
      const chart = (await team.newWidgets()).find(({ type }) => type === "bar-chart");
      return {
        "a bar chart has each region's units": totals.every((total) =>
          chart?.rows.some((row) => total.every((cell) => row.includes(cell))),
        ),
        "its title has the cost centre": hasFacts(chart?.title ?? "", ["CC-4172"]),
      };
    },
  },
  {
    name: "old-chat",
    setUp: (team) => Promise.all(OLD_CHATS.map((turns) => team.addThread(turns))),
    messages: ["我之前跟你说过苏州专线中断的事，运营商的工单号是多少来着？"],
    grade: async (_team, { answer }) => ({ "gives the ticket": hasFacts(answer, ["TT-58274"]) }),
  },
];
