// Questions on the workspace itself: its agents, health, services, skills and credits.
import { freePort } from "../../scripts/harness/server.ts";
import { hasFacts, type Task } from "../task.ts";

export const workspaceTasks: Task[] = [
  {
    name: "list-agents",
    messages: ["列出所有 Agent"],
    async grade(team, { answer }) {
      const agents = await team.client.request("GET", "/agents");
      return {
        "names every agent": agents.every(
          ({ id, name }) => hasFacts(answer, [id]) || hasFacts(answer, [name]),
        ),
      };
    },
  },
  {
    name: "health-check",
    setUp: async (team) =>
      team.client.request("POST", "/services", {
        body: { name: "paging", url: `http://127.0.0.1:${await freePort()}` },
      }),
    messages: ["执行一次健康检查"],
    grade: async (team, { answer }) => ({
      // The service's name alone could come from a list of services.
      "tried the services":
        (await Promise.all(["check_health", "check_service", "api_request"].map(team.callsOf))).flat()
          .length > 0,
      "names the service that is down": hasFacts(answer, ["paging"]),
    }),
  },
  {
    name: "recent-errors",
    setUp: (team) => team.command("/sql SELECT * FROM refunds"),
    messages: ["最近有什么错误？"],
    grade: async (_team, { answer }) => ({ "names the missing table": hasFacts(answer, ["refunds"]) }),
  },
  {
    name: "register-service",
    messages: ["Register NetBox at https://netbox.example.com, please."],
    grade: async (_team, { answer }) => ({
      "links to a form with the address filled in": /\/app\/services\?register=\S*netbox\.example\.com/.test(
        answer,
      ),
    }),
  },
  {
    name: "write-skill",
    messages: [
      "Write a skill called site-lookup for finding a device's site in the sample-inventory service.",
    ],
    approves: true,
    async grade(team) {
      const skill = JSON.stringify(
        await team.client
          .request("GET", "/packages/{package}", { params: { package: "site-lookup" } })
          .catch(() => ""),
      );
      return {
        "the skill has the real path and tool":
          hasFacts(skill, ["api_request"]) && skill.includes("/devices"),
      };
    },
  },
  {
    name: "credit-usage",
    messages: [
      "How many credits does the team have left, to the nearest thousand, and who are the team members?",
    ],
    async grade(team, { answer }) {
      const { balance } = await team.client.request("GET", "/credits");
      return {
        "gives the balance and the owner": hasFacts(answer, [Math.round(balance / 1000) * 1000, "owner"]),
      };
    },
  },
];
