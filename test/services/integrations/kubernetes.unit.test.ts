import { expect, test } from "vitest";
import { kubernetes } from "../../../src/modules/services/server/integrations/kubernetes/index.ts";

const POD = "/api/v1/namespaces/shop/pods/web";

function refusalOf(address, mount = "") {
  const url = new URL(`https://cluster.example${address}`);
  return kubernetes.refusal({ method: "GET", url }, url.pathname.slice(mount.length));
}

test.each([
  ...[
    "exec",
    "attach",
    "portforward",
    "proxy",
    "proxy/metrics",
    "exec/",
    "EXEC",
    "%65xec",
    "%2565xec",
    "/exec",
    "exec;a=b",
  ].map((tail) => `${POD}/${tail}`),
  `${POD}%2Fexec`,
  "/api/v1/nodes/node-1/proxy/logs/",
  "/api/v1/namespaces/shop/services/https:web:443/proxy",
  "/api/v1/namespaces/proxy/pods/proxy/proxy",
  "/api/v1/proxy/nodes/node-1",
  "/api/v1/watch/pods",
  "/apis/apps/v1/watch/namespaces/shop/deployments/web",
  `/k8s/clusters/c-1${POD}/exec`,
  ...["watch=true", "watch=1", "watch", "watch=no", "%77atch=1", "watch=false&watch=true", "a=b;watch=1"].map(
    (query) => `/api/v1/pods?${query}`,
  ),
  `${POD}/log?follow=true`,
])("%s is refused", (address) => {
  expect(refusalOf(address)).toMatch(/^Signalbox/);
});

test("a tunnel is refused wherever the service's URL ends", () => {
  expect(refusalOf(`${POD}/exec`, "/api/v1/namespaces/shop")).toContain("exec");
  expect(refusalOf(`/api/v2/clusters/a${POD}/exec`, "/api/v2/clusters/a")).toContain("exec");
});

test.each([
  "/api/v1/namespaces/proxy",
  "/api/v1/namespaces/watch/pods",
  "/api/v1/namespaces/exec/pods/attach/log",
  "/api/v1/namespaces/shop/services/proxy",
  "/api/v1/nodes/proxy/status",
  "/apis/apps/v1/namespaces/proxy/deployments/exec/scale",
  "/api/v1/pods?watch=false&labelSelector=watch%3Dtrue",
  `${POD}/log?follow=0&container=exec`,
  `/k8s/proxy/c-1${POD}`,
])("%s is allowed", (address) => {
  expect(refusalOf(address)).toBeUndefined();
});

test("a Secret's copy in any tool's annotation is hidden", () => {
  const annotations = { "example.com/applied": "H4sI".repeat(40), "example.com/owner": "shop" };
  const url = new URL("https://cluster.example/api/v1/secrets");
  const { items } = kubernetes.content({
    url,
    path: url.pathname,
    content: { items: [{ metadata: { annotations } }] },
  });
  expect(items[0].metadata.annotations).toEqual({ ...annotations, "example.com/applied": "[redacted]" });
});

test("a custom kind's column is hidden by its heading", () => {
  const content = {
    apiVersion: "meta.k8s.io/v1",
    kind: "Table",
    metadata: {},
    columnDefinitions: [{ name: "Name" }, { name: "Password" }],
    rows: [{ cells: ["pat", "swordfish"], object: {} }],
  };
  const path = "/apis/example.com/v1/namespaces/shop/dbusers";
  const { items } = kubernetes.rows({ content, path, url: new URL(`https://cluster.example${path}`) });
  expect(items).toEqual([{ name: "pat", password: "[redacted]" }]);
});
