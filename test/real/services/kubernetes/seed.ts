// A made-up cluster. No controller runs, so this writes what the controllers and the kubelet would.
import { range } from "es-toolkit";
import type { JsonApi } from "../json-api.ts";
import type { Logs } from "./kubelet.ts";

export const DATABASE_PASSWORD = "made-up-orchid-4417";

export const LOGS: Logs = {
  "web-1": range(1, 1001).map((number) => `GET /cart 200 request=${number}`),
  "web-2": ['{"level":"info","message":"started"}'],
  "checkout-1": [
    "starting checkout 2.4.1",
    `connecting with password=${DATABASE_PASSWORD}`,
    "fatal: cannot resolve the host ledger-db.shop.svc",
  ],
};

const SHOP = "/api/v1/namespaces/shop";
const MERGE = { "content-type": "application/merge-patch+json" };

const minutesAgo = (minutes: number): string => new Date(Date.now() - minutes * 60_000).toISOString();

const podSpec = (app: string): object => ({
  containers: [{ name: app, image: `registry.example/${app}:2.4.1`, ports: [{ containerPort: 8080 }] }],
});

async function addDeployment(api: JsonApi, app: string, replicas: number, isReady: boolean): Promise<void> {
  const labels = { app };
  const deployments = "/apis/apps/v1/namespaces/shop/deployments";
  const template = { metadata: { labels }, spec: podSpec(app) };
  await api("POST", deployments, {
    metadata: { name: app, labels },
    spec: { replicas, selector: { matchLabels: labels }, template },
  });
  const ready = isReady ? replicas : 0;
  const conditions = [
    {
      type: "Available",
      status: isReady ? "True" : "False",
      reason: `MinimumReplicas${isReady ? "A" : "Una"}vailable`,
    },
  ];
  const status = {
    replicas,
    updatedReplicas: replicas,
    readyReplicas: ready,
    availableReplicas: ready,
    conditions,
  };
  await api("PATCH", `${deployments}/${app}/status`, { status }, MERGE);

  const state = isReady
    ? { running: { startedAt: minutesAgo(90) } }
    : { waiting: { reason: "CrashLoopBackOff" } };
  const lastState = isReady
    ? {}
    : { terminated: { exitCode: 1, reason: "Error", finishedAt: minutesAgo(2) } };
  for (const number of range(1, replicas + 1)) {
    const name = `${app}-${number}`;
    await api("POST", `${SHOP}/pods`, {
      metadata: { name, labels },
      spec: { ...podSpec(app), nodeName: "node-1" },
    });
    const container = { name: app, image: app, imageID: "", ready: isReady, restartCount: isReady ? 0 : 7 };
    const podStatus = {
      phase: "Running",
      podIP: `10.244.${isReady ? 0 : 1}.${number}`,
      conditions: [{ type: "Ready", status: isReady ? "True" : "False" }],
      containerStatuses: [{ ...container, state, lastState }],
    };
    await api("PATCH", `${SHOP}/pods/${name}/status`, { status: podStatus }, MERGE);
  }
}

/** The API server lists events by name, so these names are not in the order of their times. */
async function addEvents(api: JsonApi): Promise<void> {
  const events: [string, number, string, string][] = [
    ["a", 1, "BackOff", "Back-off restarting failed container checkout"],
    ["b", 50, "Pulled", "Successfully pulled image registry.example/checkout:2.4.1"],
    ["c", 10, "Started", "Started container checkout"],
  ];
  const involvedObject = { kind: "Pod", namespace: "shop", name: "checkout-1" };
  for (const [name, minutes, reason, message] of events) {
    const type = reason === "BackOff" ? "Warning" : "Normal";
    const times = { firstTimestamp: minutesAgo(55), lastTimestamp: minutesAgo(minutes), count: 7 };
    await api("POST", `${SHOP}/events`, {
      metadata: { name },
      involvedObject,
      type,
      reason,
      message,
      ...times,
    });
  }
  // The scheduler uses the newer API, whose events have `eventTime` and no `lastTimestamp`.
  await api("POST", "/apis/events.k8s.io/v1/namespaces/shop/events", {
    metadata: { name: "d" },
    regarding: involvedObject,
    eventTime: minutesAgo(54).replace("Z", "000Z"),
    type: "Normal",
    action: "Binding",
    reason: "Scheduled",
    note: "Successfully assigned shop/checkout-1 to node-1",
    reportingController: "default-scheduler",
    reportingInstance: "scheduler-1",
  });
}

async function addCustomResource(api: JsonApi): Promise<void> {
  const spec = { type: "object", properties: { schedule: { type: "string" }, keep: { type: "integer" } } };
  const version = {
    name: "v1",
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: "object", properties: { spec } } },
    additionalPrinterColumns: [{ name: "Schedule", type: "string", jsonPath: ".spec.schedule" }],
  };
  await api("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
    metadata: { name: "backups.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { plural: "backups", kind: "Backup" },
      versions: [version],
    },
  });
}

/** Gives the token of a service account that may only read pods in `shop`. */
async function addViewer(api: JsonApi): Promise<string> {
  const roles = "/apis/rbac.authorization.k8s.io/v1/namespaces/shop";
  const metadata = { name: "viewer" };
  await api("POST", `${SHOP}/serviceaccounts`, { metadata });
  await api("POST", `${roles}/roles`, {
    metadata,
    rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get", "list"] }],
  });
  await api("POST", `${roles}/rolebindings`, {
    metadata,
    roleRef: { kind: "Role", name: "viewer" },
    subjects: [{ kind: "ServiceAccount", name: "viewer", namespace: "shop" }],
  });
  return (await api("POST", `${SHOP}/serviceaccounts/viewer/token`, { spec: {} })).status.token;
}

export async function seed(api: JsonApi, kubeletPort: number): Promise<{ viewerToken: string }> {
  await addCustomResource(api);
  await api("POST", "/api/v1/nodes", {
    metadata: { name: "node-1" },
    status: {
      addresses: [{ type: "InternalIP", address: "127.0.0.1" }],
      daemonEndpoints: { kubeletEndpoint: { Port: kubeletPort } },
      conditions: [{ type: "Ready", status: "True" }],
    },
  });
  for (const name of ["shop", "proxy"]) await api("POST", "/api/v1/namespaces", { metadata: { name } });
  await addDeployment(api, "web", 29, true);
  await addDeployment(api, "checkout", 1, false);
  await addEvents(api);
  for (const name of ["proxy", "exec", "watch"])
    await api("POST", "/api/v1/namespaces/proxy/pods", { metadata: { name }, spec: podSpec(name) });

  // `kubectl apply` keeps a copy of what it sent in an annotation.
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "orders-db" },
    stringData: { dsn: DATABASE_PASSWORD },
  };
  const annotations = { "kubectl.kubernetes.io/last-applied-configuration": `${JSON.stringify(secret)}\n` };
  await api("POST", `${SHOP}/secrets`, {
    ...secret,
    metadata: { ...secret.metadata, annotations },
    type: "example.com/dsn",
  });

  const backup = { apiVersion: "example.com/v1", kind: "Backup", metadata: { name: "nightly" } };
  await api("POST", "/apis/example.com/v1/namespaces/shop/backups", {
    ...backup,
    spec: { schedule: "0 3 * * *", keep: 7 },
  });
  return { viewerToken: await addViewer(api) };
}
