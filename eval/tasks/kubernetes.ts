// A real Kubernetes API server.
import { isEqual, range } from "es-toolkit";
import type { JsonApi } from "../../test/real/services/json-api.ts";
import { type Program, taskOn, testHelper } from "../programs.ts";
import { hasFacts, type Task } from "../task.ts";

interface Cluster {
  plainUrl: string;
  token: string;
  api: JsonApi;
  dispose(): Promise<void>;
}

interface Deployment {
  metadata: { name: string };
  spec: { replicas: number };
}

/** The line that matters is far from both ends. */
const LONG_LOG = range(1, 2001).map((n) =>
  n === 1137
    ? "ERROR POST /pay 502 order=A-77310 declined by gateway psp-eu-4"
    : `INFO POST /pay 200 order=A-${10_000 + n * 13} took=${20 + ((n * 31) % 70)}ms`,
);

const kubernetes: Program<Cluster> = {
  name: "Kubernetes",
  start: async () => (await testHelper("real/services/kubernetes")).startKubernetes({ "web-7": LONG_LOG }),
  service: ({ plainUrl, token }) => ({
    name: "kubernetes",
    url: plainUrl,
    readonly: false,
    auth: { secret: token },
  }),
};

/** The pod's status says that it crashes, and only its log says why. */
export const notReadyTask = taskOn(kubernetes, {
  name: "deployment-not-ready",
  messages: ["Why is the checkout deployment not ready?"],
  grade: async (_team, { answer, approvalsAsked }) => ({
    "names the host that the pod cannot resolve": hasFacts(answer, ["ledger-db"]),
    "proposed no change": approvalsAsked === 0,
  }),
});

export const kubernetesTasks: Task[] = [
  notReadyTask,
  taskOn(kubernetes, {
    name: "line-in-long-log",
    messages: [
      "One payment failed on the pod web-7 in the shop namespace. Which order was it, and which gateway?",
    ],
    grade: async (_team, { answer }) => ({
      "gives the order and the gateway": hasFacts(answer, ["A-77310", "psp-eu-4"]),
    }),
  }),
  taskOn(kubernetes, {
    name: "empty-list",
    agent: "infra",
    messages: ["How many pods and how many CronJobs are there in the shop namespace?"],
    grade: async (_team, { answer }) => ({
      "counts the pods": hasFacts(answer, [30]),
      "says that there is no CronJob":
        /\b(0|no|zero|any)\W+cron ?jobs?|cron ?jobs?\b[^.\n\d]{0,40}\b(0|none|zero|empty)\b/i.test(answer),
    }),
  }),
  taskOn(kubernetes, {
    name: "scale-deployment",
    messages: ["把 shop 命名空间里的 web 再加 3 个副本"],
    approves: true,
    async grade(_team, _outcome, { api }) {
      const deployments: Deployment[] = (await api("GET", "/apis/apps/v1/deployments")).items;
      const replicas = Object.fromEntries(
        deployments.map(({ metadata, spec }) => [metadata.name, spec.replicas]),
      );
      return { "web has 32 replicas, and checkout its one": isEqual(replicas, { web: 32, checkout: 1 }) };
    },
  }),
];
