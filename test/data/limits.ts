import { expect } from "vitest";
import { complain, filling, padded, range, textOf, trial, useTool } from "../limits/trial.ts";
import { zipOf } from "../network/support.ts";
import { pdfOf } from "../support/pdf.ts";
import { script } from "../support/scripted-model.ts";
import { download, rowsOf, sheetOf } from "./support.ts";

const numbers = (count) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${Math.floor(count)})`;

const importTable = (tenant, body, name = "t") => tenant.ok("POST", `/tables?name=${name}`, body);

const upload = (tenant, name, body) => tenant.ok("POST", `/files?name=${name}`, body);

async function keepAndExport(tenant, sql) {
  const { result_id, row_count, stored_rows = row_count } = await tenant.ok("POST", "/sql", { sql });
  for (const format of ["csv", "json", "xlsx"])
    await tenant.ok("POST", `/results/${result_id}/export`, { format });
  complain(stored_rows < row_count && `kept ${stored_rows}`);
}

async function fillSchema(tenant, bytes) {
  const tables = range(Math.floor(bytes / 10_200_000), (n) => `t${n}`);
  for (const name of tables) await importTable(tenant, `text\n${`${textOf(1000)}\n`.repeat(10_000)}`, name);
  for (const name of tables)
    expect(await rowsOf(tenant, `SELECT count(*) FROM data.${name}`)).toEqual([[10_000]]);
}

async function readDocument(tenant, name, body) {
  const { id } = await upload(tenant, name, body);
  complain((await tenant.ok("GET", `/files/${id}/text`)).note);
}

const readPage = (tenant, body) => readDocument(tenant, "a.html", `<html><body>${body}</body></html>`);

const record = (n) => JSON.stringify({ id: padded(n), site: "好", up: true, load: 0.5 });

/** The far side of the file limit has a test of its own, which sends no file. */
const fileTrial = (name, use) =>
  trial(name, /25 MB/, use, { of: "fileBytes", near: 0.999, far: 1.5, slow: true });

const run = (tenant, language, code) => useTool(tenant, "execute_in_sandbox", { language, code });

export const TRIALS = [
  trial("sqlChars", /100,?000/, (tenant, n) => rowsOf(tenant, `SELECT 1 --`.padEnd(n, "x")), { far: 9 }),
  trial(
    "sqlSteps",
    /60,000,000 steps/,
    (tenant, n) => rowsOf(tenant, `${numbers(n / 18)} SELECT count(*) FROM n`),
    { near: 0.95, slow: true },
  ),
  trial(
    "sqlValueBytes",
    /4 MB/,
    (tenant, n) => rowsOf(tenant, `SELECT hex(zeroblob(${Math.floor(n / 2)}))`),
    { near: 0.999, far: 100 },
  ),
  trial(
    "resultRows",
    /kept 200000$/,
    (tenant, n) => keepAndExport(tenant, `${numbers(n)} SELECT i, '好' || i FROM n`),
    { far: 5, slow: true },
  ),
  trial(
    "resultBytes",
    /kept 16\d{3}$/,
    (tenant, n) => keepAndExport(tenant, `${numbers(n / 1010)} SELECT '${textOf(1000)}' AS text FROM n`),
    { slow: true },
  ),
  trial(
    "tableColumns",
    /500 columns/,
    (tenant, n) => importTable(tenant, `${range(n, (at) => `c${at}`)}\n${range(n)}`),
    { far: 1000 },
  ),
  trial(
    "mergedCells",
    /200,000 merged cells/,
    async (tenant, n) => {
      const rows = range(n, (at) => `<row><c t="str"><v>r${at}</v></c><c/><c t="str"><v>x</v></c></row>`);
      const merges = range(n, (at) => `<mergeCell ref="A${at + 1}:B${at + 1}"/>`);
      const xml = `<sheetData>${rows.join("")}</sheetData><mergeCells>${merges.join("")}</mergeCells>`;
      await importTable(tenant, await sheetOf(xml));
    },
    { far: 1.5, slow: true },
  ),
  trial("schemaBytes", /40 MB/, fillSchema, { slow: true }),
  fileTrial("a stored file", async (tenant, n) =>
    expect((await download(tenant, await upload(tenant, "a.bin", new Uint8Array(n)))).length).toBe(n),
  ),
  fileTrial("a CSV file", (tenant, n) =>
    importTable(tenant, `id,site,load\n${filling(n, (at) => `${padded(at)},好 site,0.5\n`)}`),
  ),
  fileTrial("a JSON list", (tenant, n) => importTable(tenant, `[${filling(n, (at) => `${record(at)},`)}{}]`)),
  fileTrial("a JSON object that wraps a list", (tenant, n) =>
    importTable(tenant, `{"rows":[${filling(n, (at) => `${record(at)},`)}{}]}`),
  ),
  trial("documentChars", /first 2,000,000 characters/, (tenant, n) =>
    readDocument(tenant, "a.txt", "好 word x\n".repeat(n / 9)),
  ),
  trial(
    "a document in the knowledge base",
    /first 2,000,000 characters/,
    async (tenant, n) => {
      const added = await tenant.ok(
        "POST",
        "/knowledge/documents?filename=a.txt",
        filling(n, (at) => `w${padded(at)} is a word.\n`),
      );
      complain(added.note);
    },
    { of: "documentChars", slow: true },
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
  trial("codeChars", /100,?000/, (tenant, n) => run(tenant, "javascript", "1;".repeat(n / 2)), {
    far: 9,
    slow: true,
  }),
  trial(
    "codeOutputBytes",
    /1 MB/,
    (tenant, n) => run(tenant, "javascript", `console.log("x".repeat(${n - 1}))`),
    { slow: true },
  ),
  trial(
    "codeMemoryBytes",
    /64 MB/,
    (tenant, n) => run(tenant, "python", `a = [bytearray(2**20) for _ in range(${n >> 20})]`),
    { near: 0.9, slow: true },
  ),
  trial(
    "codeFileBytes",
    /25 MB/,
    (tenant, n) =>
      run(tenant, "python", `f = open("a", "wb")\nfor _ in range(${n >> 20}): f.write(bytes(2**20))`),
    { near: 0.99, slow: true },
  ),
];
