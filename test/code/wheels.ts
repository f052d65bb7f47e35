// Wheels and a package index, made for the tests.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { zipSync } from "fflate";

const digest = (bytes, encoding) => createHash("sha256").update(bytes).digest(encoding);

export const ELF = Buffer.from("\x7fELF and so on");

/** `id` is `name-version`. `tamper` may change the files once the RECORD is written. */
export function wheel(id, { files, requires = [], metadata = [], tag = "py3-none-any", tamper, level } = {}) {
  const [name, version] = id.split("-");
  const info = `${id}.dist-info`;
  const fields = [
    `Name: ${name}`,
    `Version: ${version}`,
    ...requires.map((each) => `Requires-Dist: ${each}`),
  ];
  const all = {
    ...(files ?? { [`${name.toLowerCase()}/__init__.py`]: `VERSION = "${version}"` }),
    [`${info}/METADATA`]: ["Metadata-Version: 2.1", ...fields, ...metadata, "", "Name: no field"].join("\n"),
    [`${info}/WHEEL`]: `Wheel-Version: 1.0\nTag: ${tag}\n`,
  };
  const lines = Object.entries(all).map(([path, text]) => `${path},sha256=${digest(text, "base64url")},`);
  all[`${info}/RECORD`] = [...lines, `${info}/RECORD,,`].join("\n");
  tamper?.(all);
  const entries = Object.entries(all).map(([path, text]) => [path, Buffer.from(text)]);
  const bytes = zipSync(Object.fromEntries(entries), { level, mtime: "2020-01-01" });
  return { filename: `${id}-${tag}.whl`, bytes, sha256: digest(bytes, "hex") };
}

/** Uploads wheels as one form, and gives `{ status, body }`. */
export async function upload(caller, ...wheels) {
  const form = new FormData();
  for (const { filename, bytes } of wheels) form.append("wheel", new Blob([bytes]), filename);
  const encoded = new Response(form);
  const headers = { "content-type": encoded.headers.get("content-type") };
  return caller.request("POST", "/python/wheels", await encoded.bytes(), headers);
}

export async function add(caller, ...wheels) {
  const { status, body } = await upload(caller, ...wheels);
  if (status !== 200) throw new Error(body.message);
  return body;
}

export const packagesOf = async (caller) =>
  (await caller.ok("GET", "/python/packages")).items.map(({ name, version }) => `${name} ${version}`);

/** Serves `/json/NAME/` and `/html/NAME/`. A wheel may have `yanked` and `python`. It notes each request. */
export async function startIndex(wheels) {
  const requests = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push({ url, authorization: headers.authorization });
    const [, kind, name] = url.split("/");
    const file = wheels.find(({ filename }) => filename === decodeURIComponent(name));
    if (kind === "moved") return response.writeHead(302, { location: `/files/${name}` }).end();
    if (kind === "files") return response.end(file.bytes);
    const listed = wheels.filter(
      ({ filename }) => filename.split("-")[0].toLowerCase().replaceAll("_", "-") === name,
    );
    if (listed.length === 0) return response.writeHead(404).end();
    const files = listed.map(({ filename, sha256, yanked = false, python }) => ({
      filename,
      url: `../../moved/${encodeURIComponent(filename)}`,
      hashes: { sha256 },
      yanked,
      "requires-python": python,
    }));
    const link = ({ filename, url, hashes: { sha256 }, yanked, "requires-python": python = "" }) =>
      `<A data-requires-python="${python.replace("<", "&lt;")}" HREF='${url}${sha256 ? `#sha256=${sha256}` : ""}'${yanked ? " data-yanked" : ""}>${filename}</A>`;
    response.end(
      kind === "json" ? JSON.stringify({ files }) : `<html>${files.map(link).join("<br>")}</html>`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, requests, close: () => server.close().closeAllConnections() };
}
