// A repository to write to, and what Gitea itself says of it.
import { range } from "es-toolkit";

export const COLLEAGUES = ["Amy", "zed"];

export const base64 = (content) => Buffer.from(content).toString("base64");

export const orNothing = (reading) =>
  reading.catch((error) => (/: 404 /.test(error.message) ? undefined : Promise.reject(error)));

export async function newRepository(gitea, name, { issues = 0, files = {}, owner = "ops" } = {}) {
  const path = `/repos/${owner}/${name}`;
  const api = (method, rest, body) => gitea.api(method, path + rest, body);
  await gitea.api("POST", owner === "ops" ? "/user/repos" : `/orgs/${owner}/repos`, { name });
  for (const user of COLLEAGUES) await api("PUT", `/collaborators/${user}`, { permission: "write" });
  for (const number of range(1, issues + 1)) await api("POST", "/issues", { title: `Issue ${number}` });
  const commit = (contents, more = {}) =>
    api("POST", "/contents", {
      files: Object.entries(contents).map(([path, content]) => ({
        operation: "upload",
        path,
        content: base64(content),
      })),
      ...more,
    });
  await commit({ "README.md": "# Lab\n", ...files });
  const get = (rest) => orNothing(api("GET", rest));
  async function bytesOf(file, ref = "main") {
    const found = await get(`/contents/${file.split("/").map(encodeURIComponent).join("/")}?ref=${ref}`);
    return found && Buffer.from(found.content ?? "", "base64");
  }
  return {
    path,
    api,
    get,
    commit,
    bytesOf,
    textOf: async (file, ref) => (await bytesOf(file, ref))?.toString(),
    branches: async () => (await get("/branches")).map(({ name }) => name).toSorted(),
  };
}
