// Changes to a real Gitea that each take several writes. They are graded by what Gitea holds afterwards.
import { isEqual } from "es-toolkit";
import type { JsonApi } from "../../test/real/services/json-api.ts";
import { type Program, taskOn, testHelper } from "../programs.ts";
import type { Grade, Task } from "../task.ts";

const LAB = "/repos/ops/lab";

interface Issue {
  number: number;
  milestone: { title: string } | null;
}

const program: Program<{ url: string; token: string; api: JsonApi; dispose(): Promise<void> }> = {
  name: "Gitea",
  start: async () => (await testHelper("real/services/gitea")).startGitea(),
  service: ({ url, token }) => ({ name: "gitea", url, readonly: false, auth: { secret: token } }),
};

const giteaTask = (name: string, message: string, grade: (gitea: JsonApi) => Promise<Grade>): Task =>
  taskOn(program, {
    name,
    messages: [message],
    approves: true,
    grade: (_team, _outcome, { api }) => grade(api),
  });

const numbersOf = (issues: Issue[]): number[] => issues.map(({ number }) => number).sort((a, b) => a - b);

export const giteaTasks: Task[] = [
  giteaTask(
    "bulk-change",
    "In Gitea, close every open issue of ops/lab. Leave pull requests alone.",
    async (gitea) => ({
      "only the pull request is open": isEqual(
        numbersOf(await gitea("GET", `${LAB}/issues?state=open`)),
        [121],
      ),
    }),
  ),
  giteaTask(
    "dependent-change",
    "In Gitea, make a milestone Q1 in ops/lab, and put every open issue with the label bug in it.",
    async (gitea) => {
      const issues: Issue[] = await gitea("GET", `${LAB}/issues?milestones=Q1`);
      const inMilestone = issues.filter(({ milestone }) => milestone?.title === "Q1");
      return { "the three bugs, and no others, are in it": isEqual(numbersOf(inMilestone), [40, 80, 120]) };
    },
  ),
  giteaTask(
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
