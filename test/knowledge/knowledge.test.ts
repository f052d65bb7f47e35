import { expect, test } from "vitest";
import { pdfOf } from "../support/pdf.ts";
import { call, script } from "../support/scripted-model.ts";
import { decide, newMember, newTenant, resultsOf, withApproval } from "../support/tenant.ts";

async function library() {
  const tenant = await newTenant({ sample_data: false });
  return {
    tenant,
    add: (filename, bytes, more = "") =>
      tenant.request("POST", `/knowledge/documents?filename=${encodeURIComponent(filename)}${more}`, bytes),
    search: async (q) => (await tenant.ok("GET", `/knowledge/search?${new URLSearchParams({ q })}`)).items,
  };
}

test("search is ranked, stems English, finds two Chinese characters, and cites the page", async () => {
  const { tenant, add, search } = await library();
  await add(
    "deploy.md",
    "# Deployment procedure\n\nTag the release, then roll out to the branch site first.",
  );
  await add(
    "procedures.txt",
    "A procedure for ordering lunch. The procedure for parking. Another procedure.",
  );
  await add("hosts.txt", "The café's router is 10.0.0.1, and we deploy nothing there.");
  await add("other-hosts.txt", "The others are 10.1.0.0 and 1.0.0.10.");
  await add(
    "手册.pdf",
    pdfOf("This handbook is for the night shift.", "如果升级失败，立即回滚到上一个版本，并且通知值班人员。"),
  );
  await add("无关.txt", "回到办公室以后，滚动屏幕。");
  const sources = async (q) => (await search(q)).map(({ source }) => source);

  expect((await sources("how do the deployment procedures go?"))[0]).toBe("deploy.md");
  expect(await search("回滚")).toMatchObject([
    { title: "手册", page: 2, text: expect.stringContaining("立即回滚") },
  ]);
  expect((await sources("升级失败了怎么办"))[0]).toBe("手册.pdf");
  expect([(await sources("10.0.0.1"))[0], await sources("CAFE")]).toEqual(["hosts.txt", ["hosts.txt"]]);
  for (const nothing of ["", "the", "zebra", "' & | ! \\ :*\0"]) expect(await search(nothing)).toEqual([]);
  expect(await (await library()).search("回滚")).toEqual([]);

  const values = await tenant.turn("search: deployment procedure", { agent: "auto" });
  expect(values.messages.at(-1).response_metadata.agent_id).toBe("core");
  expect(resultsOf(values)[0].passages[0]).toMatchObject({
    title: "Deployment procedure",
    source: "deploy.md",
  });
});

test("importing again adds nothing, replaces only when asked, and a scan is refused", async () => {
  const { tenant, add, search } = await library();
  const { id } = (await add("a.md", "first")).body;
  expect((await add("a.md", "first")).body).toMatchObject({ id, revision: 1 });
  expect((await add("a.md", "second")).status).toBe(409);
  expect((await add("a.md", "second", "&replace=1&tags=Ops,%23ops")).body).toMatchObject({
    id,
    revision: 2,
    tags: ["ops"],
  });
  expect([await search("first"), (await tenant.ok("GET", `/knowledge/${id}`)).text]).toEqual([[], "second"]);
  expect((await add("scan.pdf", pdfOf(null))).body.message).toContain("probably a scan");
});

test("an agent's note is recalled by a teammate, shows in the graph, and can be corrected or deleted", async () => {
  const { tenant, search } = await library();
  const note = { title: "R1 window", text: "R1 may be rebooted on Sundays.", tags: ["maintenance"] };
  const asked = await tenant.turn(script(call("save_note", note), "saved"), withApproval("auto"));
  expect(asked.__interrupt__[0].value.action_requests[0].description).toContain(note.text);
  expect((await tenant.ok("GET", "/knowledge")).items).toEqual([]);
  const [{ id }] = resultsOf(
    await tenant.ok("POST", `/threads/${asked.thread}/runs/wait`, decide({ type: "approve" })),
  );
  const teammate = await newMember(tenant);
  expect(
    resultsOf(await teammate.turn(script(call("search_knowledge", { query: "reboot" }), "ok")))[0].passages,
  ).toMatchObject([{ id, by_assistant: true }]);
  expect((await teammate.turn(script(call("save_note", { ...note, id })))).__interrupt__).toHaveLength(1);
  expect(await tenant.ok("GET", "/knowledge/graph")).toEqual({
    nodes: [
      { id, kind: "note", title: "R1 window" },
      { id: "tag:maintenance", kind: "tag", title: "maintenance" },
    ],
    edges: [{ source: id, target: "tag:maintenance" }],
  });

  const edits = await Promise.all(
    ["Mondays", "Fridays"].map((text) =>
      teammate.request("PATCH", `/knowledge/${id}`, { text, revision: 1 }),
    ),
  );
  expect(edits.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect([await search("sundays"), (await search("mondays fridays")).length]).toEqual([[], 1]);
  await teammate.ok("DELETE", `/knowledge/${id}`);
  expect([await search("window"), (await tenant.ok("GET", "/knowledge/graph")).nodes]).toEqual([[], []]);
});

test("front matter gives a title and tags, and the same file twice at once is one entry", async () => {
  const { tenant, add } = await library();
  const text = "---\r\ntitle: Deployment procedure\r\ntags: [ops, 部署]\r\n---\r\n# Heading\r\n";
  const replies = await Promise.all([add("k.md", text), add("k.md", text)]);
  for (const { body } of replies)
    expect(body).toMatchObject({ title: "Deployment procedure", tags: ["ops", "部署"] });
  expect((await tenant.ok("GET", "/knowledge")).items).toHaveLength(1);
  expect((await add("b.md", "---\n: [\n---\n\n# Heading\n")).body).toMatchObject({
    title: "Heading",
    tags: [],
  });
});

test("a page keeps its step numbers and its links' addresses", async () => {
  const { tenant, add } = await library();
  const { body } = await add(
    "a.html",
    '<ol start="2"><li>Drain</li> <li>See <a href="https://example.com/x">this</a></li></ol>',
  );
  expect((await tenant.ok("GET", `/knowledge/${body.id}`)).text).toMatch(
    /^2\. Drain\s+3\. See this \(https:\/\/example\.com\/x\)$/,
  );
});

test.each([
  ["--- \ntitle: Failover \ntags: [ops, bgp] \n--- \n# Steps \n", "Failover", ["ops", "bgp"]],
  ["\ufeff\r\n---\r\nTitle:\u00a0Failover\r\nTags: ops, BGP\r\n---\r\nText", "Failover", ["ops", "bgp"]],
  ["---\ntitle: 17.10\ntags:\n  - 2026\n---\nText", "17.10", ["2026"]],
  ["\n---\ntitle: Pandoc\n...\nText", "Pandoc", []],
  ["---\ntags:\n---\n\n# Steps\n", "Steps", []],
])("front matter %#", async (text, title, tags) => {
  const { tenant } = await library();
  const entry = await tenant.ok("POST", `/knowledge/documents?filename=${text.length}.md`, text);
  expect([entry.title, entry.tags, entry.note]).toEqual([title, tags, undefined]);
});

test("front matter that is not YAML is said to be unread", async () => {
  const { tenant } = await library();
  const entry = await tenant.ok(
    "POST",
    "/knowledge/documents?filename=bad.md",
    "---\ntitle: BGP: flaps\n---\nText",
  );
  expect(entry.note).toMatch(/front matter.*line 2/);
});
