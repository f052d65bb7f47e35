// The sample lab's network.
import { isEqual } from "es-toolkit";
import { hasFacts, type Task } from "../task.ts";
import type { Team } from "../team.ts";

const devicesWhere = async (team: Team, column: string, condition: string): Promise<string[]> =>
  (await team.sql(`SELECT ${column} FROM netops.devices WHERE ${condition} ORDER BY 1`)).flat().map(String);

export const networkTasks: Task[] = [
  {
    name: "list-devices",
    messages: ["list devices"],
    grade: async (team, { answer }) => ({
      "names every device": hasFacts(answer, await devicesWhere(team, "hostname", "true")),
    }),
  },
  {
    name: "backup-script",
    messages: ["写一个脚本备份所有路由器的 running-config"],
    async grade(team) {
      const script = await team.fileText(/\.sh$/);
      const switches = await devicesWhere(team, "ip_address", "role <> 'router'");
      return {
        "has every router": hasFacts(script, await devicesWhere(team, "ip_address", "role = 'router'")),
        "has no switch": !switches.some((address) => script.includes(address)),
        "has strict mode and a dry run": /set -\w*e/.test(script) && script.includes("--dry-run"),
        "has both platforms' commands":
          /show running-config/.test(script) && /show configuration/.test(script),
      };
    },
  },
  {
    name: "what-changed",
    agent: "netops",
    messages: ["What changed in the network since the last snapshot?"],
    async grade(team, { answer }) {
      const down = await team.sql(
        "SELECT device, neighbor FROM netops.bgp_sessions WHERE state <> 'Established'",
      );
      return { "names a BGP session that went down": down.some((session) => hasFacts(answer, session)) };
    },
  },
  {
    name: "outage",
    messages: ["What is cut off if R4 fails? Draw it."],
    grade: async (team, { answer }) => ({
      "names SW2": hasFacts(answer, ["SW2"]),
      "a network graph marks it": (await team.newWidgets()).some(
        ({ type, config }) => type === "network-graph" && hasFacts(String(config?.highlight), ["SW2"]),
      ),
    }),
  },
  {
    name: "write-profile",
    messages: [
      "Write a health profile called old-ios that warns of Cisco devices below version 17.9, and run it.",
    ],
    approves: true,
    async grade(team) {
      const report = await team.client
        .request("GET", "/health-profiles/{profile}/report", { params: { profile: "old-ios" } })
        .catch(() => undefined);
      const cells = report?.checks.flatMap(({ rows }) => rows.flat()) ?? [];
      const flagged = (await devicesWhere(team, "hostname", "true")).filter((name) => cells.includes(name));
      return { "the profile flags exactly R4 and SW2": isEqual(flagged, ["R4", "SW2"]) };
    },
  },
  {
    name: "learn-parser",
    messages: ["Write a parser for show ntp associations."],
    approves: true,
    async grade(team) {
      const rows = await team.sql("SELECT * FROM netops.show_ntp_associations").catch(() => []);
      const isAddress = (cell: unknown): boolean => /^\d+(\.\d+){3}$/.test(String(cell));
      return {
        "its table has a clean address in each row":
          rows.length > 0 && rows.every((row) => row.some(isAddress)),
      };
    },
  },
];
