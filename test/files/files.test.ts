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

  test("has a PDF's form fields and comments where they show, and no secret from them", async () => {
    const widget = (x, y, rest) => `<< /Subtype /Widget /Rect [${x} ${y} ${x + 12} ${y + 14}] ${rest} >>`;
    const annotations = [
      widget(20, 650, "/FT /Ch /Ff 131072 /T (f2) /TU (Site) /Opt [[(ams) (Amsterdam)]] /V (ams)"),
      widget(300, 697, "/FT /Tx /T (f0) /V (edge-7)"),
      widget(2, 697, "/FT /Btn /T (done) /V /Yes /AS /Yes /AP << /N << /Yes null /Off null >> >>"),
      widget(20, 630, "/FT /Tx /T (empty)"),
      "<< /Subtype /Text /Rect [20 600 30 610] /Contents (Moved to Sunday) >>",
    ];
    const secret = {
      text: "Password:",
      annotations: [widget(300, 697, "/FT /Tx /T (Text1) /V (MadeUp991x)")],
    };
    const [form, login] = (await textOf("a.pdf", pdfOf({ text: "Device:", annotations }, secret))).text.split(
      "\n\f",
    );
    expect(form).toBe("[done: checked] Device: [f0: edge-7]\n[Site: Amsterdam]\n[comment: Moved to Sunday]");
    expect(login).toMatch(/^Password: .*\[redacted\]$/);
    expect(login).not.toContain("MadeUp");
  });

  test("is all of an uploaded page, whatever its sections are called", async () => {
    const paragraphs = `<p>${ENGLISH} It takes a while, so plan for it, and tell the others.</p>`.repeat(12);
    const page = `<html><head><title>Upgrades</title><script>evil()</script></head><body><nav>Menu</nav>
      <article>${paragraphs}<h2>Steps</h2><ul><li>One &amp; two</li></ul><p hidden>unseen</p>
      <section id="snmp-community">Rotate it</section><div class="sidebar comment">Ask first</div>
      <div role="tabpanel" hidden>On Junos</div></article><footer>Owner: NOC</footer></body></html><p>Postscript`;
    const { title, text } = await textOf("page.html", page);
    expect([title, text.slice(0, 5)]).toEqual(["Upgrades", "Drain"]);
    expect(text.split("\n\n").slice(12)).toEqual([
      "## Steps",
      "- One & two",
      "Rotate it",
      "Ask first",
      "On Junos",
      "Owner: NOC",
      "Postscript",
    ]);
    expect((await textOf("bit.html", "<b>Just</b> this")).text).toBe("Just this");
  });

  test("is a Word document's paragraphs, tables and notes, as they stand after its changes", async () => {
    const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
    const paragraph = (text) => `<w:p>${run(text)}</w:p>`;
    const cell = (text, settings = "") => `<w:tc><w:tcPr>${settings}</w:tcPr>${paragraph(text)}</w:tc>`;
    const rows = [
      cell("Device") + cell("Site", '<w:gridSpan w:val="2"/>'),
      cell("R1") + cell("hq", '<w:vMerge w:val="restart"/>') + cell("1"),
      cell("R2") + cell("", "<w:vMerge/>") + cell("2"),
    ];
    const body = `<w:p>${run("A &amp; B")}<w:moveFrom>${run("moved")}</w:moveFrom><w:r><w:footnoteReference w:id="2"/></w:r></w:p>
      <w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join("")}</w:tbl>`;
    const file = zipSync({
      "word/document.xml": strToU8(`<w:document><w:body>${body}</w:body></w:document>`),
      "word/footnotes.xml": strToU8(
        `<w:footnotes><w:footnote w:id="2">${paragraph("Not on Fridays")}</w:footnote></w:footnotes>`,
      ),
    });
    expect((await textOf("a.docx", file)).text).toBe(
      "A & B[footnote 2]\nDevice | Site | Site |\nR1 | hq | 1 |\nR2 | hq | 2 |\n\n[footnote 2] Not on Fridays",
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

  test("an attached file is prefetched, and reaches the model as marked data within the message", async () => {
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
