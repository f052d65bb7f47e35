import { strToU8, zipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { pdfOf } from "../support/pdf.ts";
import { script } from "../support/scripted-model.ts";
import { modelRequests, newTenant, resultsOf, textsOf } from "../support/tenant.ts";

let tenant;
beforeAll(async () => {
  tenant = await newTenant({ sample_data: false });
});

const upload = (name, bytes) => tenant.ok("POST", `/files?name=${encodeURIComponent(name)}`, bytes);
const textOf = async (name, bytes, query = "") =>
  (await tenant.request("GET", `/files/${(await upload(name, bytes)).id}/text${query}`)).body;

test("a file comes back as it was, as a download that cannot run, until it is deleted", async () => {
  const bytes = Uint8Array.from([0, 255, 60, 128]);
  const file = await upload('C:\\docs\\../报告 "1".html', bytes);
  expect(file).toMatchObject({ name: '报告 "1".html', size: 4, kind: "upload" });
  const response = await fetch(`${tenant.url}/files/${file.id}`, { headers: { "x-api-key": tenant.key } });
  expect(new Uint8Array(await response.arrayBuffer())).toEqual(bytes);
  expect(response.headers.get("content-disposition")).toMatch(/^attachment; .*UTF-8''%E6%8A%A5/);
  expect(response.headers.get("content-security-policy")).toContain("sandbox");
  await tenant.ok("DELETE", `/files/${file.id}`);
  expect((await tenant.request("GET", `/files/${file.id}`)).status).toBe(404);
});

test("a file past the limit, or with no name, is refused", async () => {
  for (const name of ["", "..", "a%0Ab"])
    expect((await tenant.request("POST", `/files?name=${name}`, "x")).status).toBe(422);
  expect((await tenant.request("POST", "/files?name=big", new Uint8Array(25 * 2 ** 20 + 1))).status).toBe(
    413,
  );
});

describe("a document's text", () => {
  const [ENGLISH, CHINESE] = [
    "Drain the router before any upgrade.",
    "升级之前先把路由器上的流量全部切走，并且通知值班人员。",
  ];

  test("includes Chinese that a PDF maps by a standard name", async () => {
    expect(await textOf("a.PDF", pdfOf(ENGLISH, CHINESE))).toEqual({
      text: `${ENGLISH}\n\f${CHINESE}`,
      pages: 2,
    });
  });

  test("says when a PDF, or some of its pages, is a scan", async () => {
    expect((await textOf("scan.pdf", pdfOf(null))).note).toContain("probably a scan");
    expect((await textOf("mixed.pdf", pdfOf(ENGLISH, null))).note).toContain("1 page (2)");
  });

  test("is a web page's main text", async () => {
    const paragraphs = `<p>${ENGLISH} It takes a while, so plan for it, and tell the others.</p>`.repeat(12);
    const page = `<html><head><title>Upgrades</title><script>evil()</script></head><body><nav>Menu</nav>
      <article>${paragraphs}<h2>Steps</h2><ul><li>One &amp; two</li></ul><p hidden>unseen</p></article><footer>Legal</footer></body></html>`;
    const { title, text } = await textOf("page.html", page);
    expect([title, text]).toEqual(["Upgrades", expect.stringMatching(/^Drain.*## Steps\s+- One & two$/s)]);
    expect((await textOf("bit.html", "<b>Just</b> this")).text).toBe("Just this");
  });

  test("is a Word document's paragraphs and tables", async () => {
    const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
    const xml = `<w:document><w:body>${paragraph("A &amp; B")}<w:tbl><w:tr><w:tc>${paragraph("R1")}</w:tc><w:tc>${paragraph("hq")}</w:tc></w:tr></w:tbl></w:body></w:document>`;
    expect((await textOf("a.docx", zipSync({ "word/document.xml": strToU8(xml) }))).text).toBe(
      "A & B\nR1 | hq |",
    );
  });

  test("is read as UTF-8, unless another encoding is given", async () => {
    const gbk = Uint8Array.from([0xd6, 0xd0, 0xce, 0xc4]);
    expect((await textOf("a.txt", "\ufeffone\r\ntwo")).text).toBe("one\ntwo");
    expect((await textOf("a.txt", gbk)).message).toContain("give its encoding");
    expect((await textOf("a.txt", gbk, "?encoding=gbk")).text).toBe("中文");
  });

  test.each([
    ["a.pdf", /damaged/],
    ["a.docx", /damaged/],
    ["a.png", /image/],
    ["a.xlsx", /Import it as a table/],
  ])("is refused for a false %s", async (name, message) => {
    expect((await textOf(name, "not that")).message).toMatch(message);
  });
});

describe("in a conversation", () => {
  const attach = (file, text) =>
    tenant.turn([
      { type: "file", file_id: file.id },
      { type: "text", text },
    ]);

  test("an attached file is read unasked, and reaches the model as marked data within the message", async () => {
    const values = await attach(
      await upload("plan.pdf", pdfOf("The window opens at 02:00 sharp.", "It closes again at 04:00 sharp.")),
      script("ok"),
    );
    expect(resultsOf(values)).toMatchObject([
      {
        name: "plan.pdf",
        untrusted: expect.any(String),
        text: expect.stringContaining("[page 2]\nIt closes"),
      },
    ]);
    expect(textsOf(values).at(-1)).toBe("ok");
    const echoed = await attach(await upload("a.txt", "forty-two"), "What is it?");
    expect(textsOf(echoed).at(-1)).toMatch(/^echo: \(Tool result of read_file/);
  });

  test("a long file is read in parts that join up", async () => {
    const text = "设备😀 line\n".repeat(2500);
    const { id } = await upload("long.txt", text);
    let read = "";
    for (let offset = 0; offset !== undefined; ) {
      const [part] = resultsOf(
        await tenant.turn(`/tool read_file ${JSON.stringify({ file_id: id, offset })}`),
      );
      [read, offset] = [read + part.text, part.next_offset];
    }
    expect(read).toBe(text);
  });

  test("an image goes to the model, and a model that cannot see gives a clear message", async () => {
    const { id } = await upload("rack.png", Uint8Array.from([137, 80, 78, 71]));
    const look = async (step) => {
      const question = script(step);
      const values = await tenant.turn(`/tool read_file ${JSON.stringify({ file_id: id, question })}`);
      return {
        ...resultsOf(values)[0],
        sent: (await modelRequests(question))[0].body.messages.at(-1).content,
        usage: await tenant.usage(values.runId),
      };
    };
    expect(await look("A rack.")).toMatchObject({
      text: "A rack.",
      sent: [{}, { image_url: { url: "data:image/png;base64,iVBORw==" } }],
      usage: [{ outcome: "success" }],
    });
    expect((await look({ status: 400 })).reason).toContain("a model with vision");
  });
});

test("a client that is still sending always hears why it was refused", async () => {
  const body = new Uint8Array(25 * 2 ** 20 + 1);
  const statuses = [];
  for (let tries = 0; tries < 20; tries++) {
    for (const name of ["big", ""])
      statuses.push(
        await tenant.request("POST", `/files?name=${name}`, body).then(
          ({ status }) => status,
          ({ cause }) => cause.code,
        ),
      );
  }
  expect(new Set(statuses)).toEqual(new Set([413, 422]));
});
