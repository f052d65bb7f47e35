import { expect } from "vitest";
import { download } from "../data/support.ts";
import { complain, fileTrial, filling, range, textOf, trial, useTool } from "../limits/trial.ts";
import { zipOf } from "../network/support.ts";
import { pdfOf } from "../support/pdf.ts";
import { script } from "../support/scripted-model.ts";

const upload = (tenant, name, body) => tenant.ok("POST", `/files?name=${name}`, body);

async function readDocument(tenant, name, body) {
  const { id } = await upload(tenant, name, body);
  complain((await tenant.ok("GET", `/files/${id}/text`)).note);
}

const readPage = (tenant, body) => readDocument(tenant, "a.html", `<html><body>${body}</body></html>`);

export const TRIALS = [
  fileTrial("a stored file", async (tenant, n) =>
    expect((await download(tenant, await upload(tenant, "a.bin", new Uint8Array(n)))).length).toBe(n),
  ),
  trial("documentChars", /first 2,000,000 characters/, (tenant, n) =>
    readDocument(tenant, "a.txt", "好 word x\n".repeat(n / 9)),
  ),
  trial(
    "documentPages",
    /1,?000/,
    (tenant, n) =>
      readDocument(tenant, "a.pdf", pdfOf(...range(n, () => "A page that has enough words on it."))),
    { slow: true },
  ),
  trial(
    "webPageBytes",
    /4 MB/,
    (tenant, n) =>
      readPage(
        tenant,
        filling(n, () => `<p style="${textOf(200)}">Some words.</p>`),
      ),
    { near: 0.999, far: 6, slow: true },
  ),
  trial(
    "webPageElements",
    /30,000 elements/,
    (tenant, n) =>
      readPage(tenant, '<div class="row"><p>好 <a href="/a">A link</a>, and words.</p></div>'.repeat(n / 3)),
    { near: 0.999, slow: true },
  ),
  trial(
    "a Word document's body",
    /4 MB/,
    (tenant, n) => {
      const body = filling(n, () => "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>好 word</w:t></w:r></w:p>");
      return readDocument(tenant, "a.docx", zipOf({ "word/document.xml": `<w:body>${body}</w:body>` }));
    },
    { of: "webPageBytes", near: 0.999, slow: true },
  ),
  trial(
    "imageBytes",
    /5 MB/,
    async (tenant, n) => {
      const { id } = await upload(tenant, "a.png", new Uint8Array(n));
      await useTool(tenant, "read_file", { file_id: id, question: script("A rack.") });
    },
    { far: 5, slow: true },
  ),
];

export const ELSEWHERE = {
  "nothing, since it takes 5 GB": ["tenantFileBytes"],
};
