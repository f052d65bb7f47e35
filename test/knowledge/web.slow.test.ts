import { expect, onTestFinished, test } from "vitest";
import { conversationOf } from "../../src/core/engine/conversation.ts";
import { humanMessage, toolMessage } from "../../src/core/engine/messages.ts";
import { prefetch } from "../../src/modules/knowledge/server/prefetch.ts";
import { fetchPage } from "../../src/modules/knowledge/server/web/fetch-page.ts";
import { wasGiven } from "../../src/modules/knowledge/server/web/urls.ts";
import { script } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { startService } from "../support/service.ts";
import {
  connect,
  modelRequests,
  newTenant,
  operatorOf,
  resultsOf,
  shared,
  withApproval,
} from "../support/tenant.ts";

// No test can reach a public page, so fetching is tested over a stand-in for the door out.

const signal = new AbortController().signal;
const moved = (location) => new Response(null, { status: 302, headers: { location } });

test("a page is fetched through redirects, in the encoding that it states", async () => {
  const pages = {
    "/a": moved("/b"),
    "/b": new Response('<meta charset="gbk">', { headers: { "content-type": "Text/HTML" } }),
  };
  const fetched = await fetchPage(
    async ({ pathname }) => pages[pathname],
    new URL("https://docs.example/a"),
    signal,
  );
  expect([fetched.url.href, fetched.mediaType, fetched.charset]).toEqual([
    "https://docs.example/b",
    "text/html",
    "gbk",
  ]);
});

test.each([
  ["http://127.0.0.1:1/", /private address/, 1],
  ["http://[::1]:1/", /private address/, 1],
  ["file:///x", /Expected an http/, 1],
  ["/again", /redirects more than 5/, 6],
])("a redirect to %s is not followed to its end", async (location, message, requests) => {
  const asked = [];
  const send = async (url) => asked.push(url.host) && moved(location);
  await expect(fetchPage(send, new URL("https://docs.example/"), signal)).rejects.toThrow(message);
  expect(asked).toEqual(Array(requests).fill("docs.example"));
});

test.each([
  ["Read https://a.example/x.", ["https://a.example/x"]],
  ["看看https://a.example/x这个页面", ["https://a.example/x"]],
  ["(see https://a.example/wiki/北京_(市))", ["https://a.example/wiki/北京_(市)"]],
  ["[docs](https://a.example/x), it's good", ["https://a.example/x"]],
  ['Why does get("https://a.example/x") or `curl https://a.example/y` fail?', []],
  ["Register http://netbox:8000 and http://127.0.0.1:1", []],
  [[1, 2, 3, 4].map((n) => `https://a.example/${n}`).join("\n"), []],
])("the addresses prefetched in %j", (text, urls) => {
  expect(prefetch(text).map(({ args }) => args.url)).toEqual(urls);
});

test("an address counts as given only by a person or a search result, letter for letter", () => {
  const resultOf = (name, fields) => toolMessage({ id: "1", name }, { status: "success", ...fields });
  const thread = [
    humanMessage("see https://a.example/user."),
    resultOf("web_search", { results: [{ link: "https://a.example/hit" }] }),
    resultOf("read_file", { url: "https://a.example/file" }),
  ];
  const run = {
    transcript: ({ path }) => ({
      newestFirst: () =>
        (path.length > 0 ? [humanMessage("https://a.example/task")] : thread).map((message) => ({ message })),
    }),
  };
  const conversation = conversationOf(run, { path: ["call"] });
  const given = ["user", "hit", "user?data=1", "use", "file", "task"].filter((path) =>
    wasGiven(conversation, `https://a.example/${path}`),
  );
  expect(given).toEqual(["user", "hit"]);
});

test("a model's own address waits for approval, and a private one is refused in any tenant and mode", async () => {
  const tenant = await newTenant({ private_network: true, sample_data: false });
  // Escaped, so that the message does not hold the address.
  const paused = await tenant.turn('/tool read_url {"url": "\\u0068ttps://docs.example/?q=data"}');
  expect(paused.__interrupt__[0].value.action_requests[0].description).toContain(
    "https://docs.example/?q=data",
  );

  const service = await startService(() => ({}));
  const refused = await tenant.turn(`/tool read_url {"url": "${service.url}"}`, withApproval("auto"));
  expect([resultsOf(refused)[0].status, service.requests]).toEqual(["blocked", []]);
});

const isOffered = async (caller) => {
  const question = script("ok");
  await caller.turn(question);
  return (await modelRequests(question))[0].body.tools.some((tool) => tool.function.name === "web_search");
};

test("with no key web_search is not offered, and /search says why", async () => {
  const tenant = await newTenant({ sample_data: false });
  expect(await isOffered(tenant)).toBe(false);
  expect(resultsOf(await tenant.turn("/search bgp"))[0].reason).toContain("SIGNALBOX_SERPER_KEY");
});

test("a search gives its sources, names the cause of a failure, and counts against the day's quota", async () => {
  const hit = { title: "BGP", link: "https://docs.example/bgp", snippet: "About it" };
  const serper = await startService(({ body: { q } }) =>
    q === "broke"
      ? Response.json({ message: "Not enough credits" }, { status: 400 })
      : { organic: [hit, { link: "javascript:alert(1)" }] },
  );
  const server = await startServer({
    env: {
      SIGNALBOX_MODEL_URL: shared().modelUrl,
      SIGNALBOX_SERPER_KEY: "serper-key",
      SIGNALBOX_SERPER_URL: serper.url,
    },
  });
  onTestFinished(server.dispose);
  const owner = connect(server.url, server.ownerKey);
  await operatorOf(server).ok("PATCH", `/operator/tenants/${(await owner.ok("GET", "/me")).tenant.id}`, {
    limits: { web_searches: 2 },
  });
  const search = async (words) => resultsOf(await owner.turn(`/search ${words}`))[0];

  expect(await isOffered(owner)).toBe(true);
  expect(await search("路由 bgp")).toMatchObject({ untrusted: expect.any(String), results: [hit] });
  expect(serper.requests).toMatchObject([
    { path: "/search", headers: { "x-api-key": "serper-key" }, body: { q: "路由 bgp" } },
  ]);
  expect((await search("broke")).reason).toContain("no credit left");
  expect((await search("more")).reason).toContain("daily quota of 2");
});
