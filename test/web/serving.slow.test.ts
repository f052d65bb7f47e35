import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { connect, shared } from "../support/tenant.ts";

const get = (path) => connect(shared().url).request("GET", path);

const scriptsOf = (html) => [...html.matchAll(/"(\/app\/assets\/[^"]+\.js)"/g)].map(([, path]) => path);

test("the root leads to the app", async () => {
  for (const path of ["/", "/app"]) expect((await get(path)).headers.get("location")).toBe("/app/");
});

test("every page comes with a strict policy and a nonce of its own", async () => {
  const nonces = new Set();
  for (const path of ["/app/", "/app/index.html", "/app/threads/some.thread"]) {
    const { status, headers, body } = await get(path);
    const policy = headers.get("content-security-policy");
    const [, nonce] = /'nonce-(\w+)'/.exec(policy);
    nonces.add(nonce);
    expect(status).toBe(200);
    expect(body).toContain(`nonce="${nonce}"`);
    expect(policy).toMatch(/default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);
    expect(headers.get("x-content-type-options")).toBe("nosniff");
  }
  expect(nonces.size).toBe(3);
});

test("built files are cached for good, and a missing one is not answered with the page", async () => {
  const [script] = scriptsOf((await get("/app/")).body);
  expect((await get(script)).headers.get("cache-control")).toContain("immutable");
  expect((await get("/app/assets/gone.js")).status).toBe(404);
});

test("the first load is under 300 KB of gzipped JavaScript", async () => {
  const scripts = await Promise.all(scriptsOf((await get("/app/")).body).map(get));
  const bytes = scripts.reduce((sum, { body }) => sum + gzipSync(body).length, 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(300_000);
});
