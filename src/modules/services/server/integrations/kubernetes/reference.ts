// For a cluster whose own description is too large, as with thousands of custom kinds.

import { operation, reference } from "../../openapi.ts";

const NAMESPACE = { "{namespace}": "Such as default" };
const NAME = { "{name}": "The object's name" };

const FILTERS = {
  labelSelector: "Such as app=web",
  fieldSelector: "Such as status.phase!=Running",
  limit: "The size of a page",
  continue: "From the page before",
};

const KINDS = {
  "/api/v1": ["pods", "services", "events", "configmaps", "persistentvolumeclaims"],
  "/apis/apps/v1": ["deployments", "replicasets", "statefulsets", "daemonsets"],
  "/apis/batch/v1": ["jobs", "cronjobs"],
  "/apis/networking.k8s.io/v1": ["ingresses"],
};

const namespaced = Object.entries(KINDS).flatMap(([group, kinds]) =>
  kinds.flatMap((kind) => [
    [`${group}/${kind}`, { get: operation(`List ${kind} in every namespace`, FILTERS) }],
    [
      `${group}/namespaces/{namespace}/${kind}`,
      { get: operation(`List ${kind}`, { ...NAMESPACE, ...FILTERS }) },
    ],
    [
      `${group}/namespaces/{namespace}/${kind}/{name}`,
      { get: operation(`Get one of the ${kind}`, { ...NAMESPACE, ...NAME }) },
    ],
  ]),
);

export const REFERENCE = reference("Kubernetes", "v1", "/", {
  ...Object.fromEntries(namespaced),
  "/api/v1/namespaces/{namespace}/pods/{name}/log": {
    get: operation("Read a pod's log", {
      ...NAMESPACE,
      ...NAME,
      container: "Needed if the pod has several",
      previous: "true for the run before the last restart",
      tailLines: "How many of the last lines",
      sinceSeconds: "How far back",
      sinceTime: "now-30m or ISO 8601",
      timestamps: "true puts the time before each line",
    }),
  },
  "/api/v1/nodes": { get: operation("List nodes", FILTERS) },
  "/api/v1/namespaces": { get: operation("List namespaces", FILTERS) },
  "/apis": { get: operation("List the API groups, custom ones included") },
});
