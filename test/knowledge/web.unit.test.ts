import { expect, test } from "vitest";
import { conversationOf } from "../../src/core/engine/conversation.ts";
import { humanMessage, toolMessage } from "../../src/core/engine/messages.ts";
import { prefetch } from "../../src/modules/knowledge/server/prefetch.ts";
import { fetchPage } from "../../src/modules/knowledge/server/web/fetch-page.ts";
import { wasGiven } from "../../src/modules/knowledge/server/web/urls.ts";

// No test can reach a public page, so fetching is tested over a stand-in for the outbound client.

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
