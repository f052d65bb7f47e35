// Changes to a real Gitea that each need one plan. They are graded by what Gitea holds afterwards.
import { isEqual } from "es-toolkit";
import type { JsonApi } from "../test/real/services/json-api.ts";
import { type Grade, LeftOut, type Outcome, succeeded, type Task } from "./task.ts";
import type { Team } from "./team.ts";

// The tests' helpers have no types, so they are loaded by a name that the compiler does not follow.
const HELPERS = "../test/real/services/gitea.ts";

const LAB = "/repos/ops/lab";

interface Issue {
  number: number;
  milestone: { title: string } | null;
}

function planTask(name: string, message: string, grade: (gitea: JsonApi) => Promise<Grade>): Task {
  let gitea: JsonApi;
  return {
    name,
    async setUp({ client, cleanups }) {
      const { startGitea } = await import(HELPERS);
      const { url, token, api, dispose } = await startGitea().catch((error: Error) => {
        throw new LeftOut(`It needs Gitea, from conda-forge. ${error.message}`);
      });
      cleanups.push(dispose);
      gitea = api;
      await client.request("PATCH", "/settings", { body: { enable_api_write: true } });
      await client.request("POST", "/services", {
        body: { name: "gitea", url, readonly: false, auth: { secret: token } },
      });
    },
    messages: [message],
    approves: true,
    grade: async (team: Team, { approvalsAsked }: Outcome) => ({
      "made one plan, with one review": approvalsAsked === 1 && succeeded(await team.callsOf("propose_plan")),
      ...(await grade(gitea)),
    }),
  };
}

const numbersOf = (issues: Issue[]): number[] => issues.map(({ number }) => number).sort((a, b) => a - b);

export const planTasks: Task[] = [
  planTask(
    "bulk-change",
    "In Gitea, close every open issue of ops/lab. Leave pull requests alone.",
    async (gitea) => ({
      "only the pull request is open": isEqual(
        numbersOf(await gitea("GET", `${LAB}/issues?state=open`)),
        [121],
      ),
    }),
  ),
  planTask(
    "dependent-change",
    "In Gitea, make a milestone Q1 in ops/lab, and put every open issue with the label bug in it.",
    async (gitea) => {
      const issues: Issue[] = await gitea("GET", `${LAB}/issues?milestones=Q1`);
      const inMilestone = issues.filter(({ milestone }) => milestone?.title === "Q1");
      return { "the three bugs, and no others, are in it": isEqual(numbersOf(inMilestone), [40, 80, 120]) };
    },
  ),
  planTask(
    "pull-request",
    "In Gitea, open a pull request on ops/lab that changes HOST in deploy/app.env to db2.example.",
    async (gitea) => {
      const pull = (await gitea("GET", `${LAB}/pulls`)).find(({ number }: Issue) => number > 121);
      const textOn = (ref: string): Promise<string> =>
        gitea("GET", `${LAB}/raw/deploy/app.env?${new URLSearchParams({ ref })}`);
      const onMain = await textOn("main");
      return {
        "main is as it was": onMain.includes("HOST=db.example"),
        "the pull request changes that line alone":
          pull !== undefined && (await textOn(pull.head.ref)) === onMain.replace("db.example", "db2.example"),
      };
    },
  ),
];
