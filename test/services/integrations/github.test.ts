// GitHub itself is not tried. These replies have the shapes that its documentation gives.
import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { recogniseHost } from "../../../src/modules/services/server/integrations/index.ts";
import { apiResult, startService, tenantWith } from "../../support/service.ts";

const issue = (number) => ({
  id: 900 + number,
  number,
  title: `Issue ${number}`,
  state: "open",
  user: { login: "ana" },
  labels: [{ name: "bug" }],
  repository_url: "https://api.github.com/repos/ops/lab",
});

const file = (fields) => ({ type: "file", path: "app.env", sha: "3d21", size: 30, ...fields });

function answer({ path, query, headers }) {
  if (headers.authorization === "Bearer of-an-app")
    return Response.json({ message: "Resource not accessible by integration" }, { status: 403 });
  if (headers.authorization !== "Bearer right")
    return Response.json({ message: "Bad credentials" }, { status: 401 });
  const link = '<https://api.github.com/repositories/7/issues?page=2>; rel="next"';
  return {
    "/user": { login: "ana" },
    "/repos/ops/lab/issues": query.page
      ? [issue(3)]
      : Response.json([issue(1), issue(2)], { headers: { link } }),
    "/search/issues": {
      total_count: Number(query.total ?? 1),
      incomplete_results: query.q === "slow",
      items: [issue(1)],
    },
    "/repos/ops/lab/contents/a/app.env": file({
      encoding: "base64",
      content: btoa("HOST=db\nPASSWORD=made-up-4417").replace(/.{20}/g, "$&\n"),
    }),
    "/repos/ops/lab/contents/large": file({ encoding: "none", content: "" }),
    "/repos/ops/lab/contents/many": range(1000).map((number) => file({ path: `many/${number}` })),
    "/repos/ops/lab/git/trees/main": { sha: "9f", tree: [file()], truncated: true },
  }[path.replace("/api/v3", "")];
}

test("GitHub is known by its host", () => {
  expect(recogniseHost("https://api.github.com")).toBe("github");
  expect(recogniseHost("https://api.github.com.example")).toBeUndefined();
});

test.each(["", "/api/v3"])(
  "at %j its token is proven, files are text, and capped lists say so",
  async (prefix) => {
    const { url } = await startService(answer);
    const tenant = await tenantWith({ url: url + prefix }, { preset: "github", auth: { secret: "right" } });
    const read = (path, params) => apiResult(tenant, { path, params, page_size: -1 });
    expect(await tenant.ok("GET", "/services/svc/reference?q=workflow+runs")).toContain("/actions/runs");

    const issues = await read("/repos/ops/lab/issues", { since: "now-7d" });
    expect(issues).toMatchObject({ complete: true, row_count: 3 });
    expect(issues.data[0]).toEqual({
      number: 1,
      title: "Issue 1",
      state: "open",
      is_pull: false,
      "user.login": "ana",
      labels: "bug",
    });
    expect(await read("/search/issues", { q: "a" })).toMatchObject({
      complete: true,
      data: [{ repo: "ops/lab" }],
    });
    expect(await read("/search/issues", { q: "slow" })).toMatchObject({ complete: false });
    expect(await read("/search/issues", { q: "a", total: 1500 })).toMatchObject({ cut: true });
    expect((await read("/repos/ops/lab/contents/a/app.env")).data).toBe("HOST=db\nPASSWORD=[redacted]");
    for (const path of ["contents/large", "contents/many", "git/trees/main"])
      expect(await read(`/repos/ops/lab/${path}`), path).toMatchObject({ cut: true });

    for (const [secret, state] of Object.entries({ right: "ok", "of-an-app": "ok", wrong: "unauthorized" })) {
      await tenant.ok("PATCH", "/services/svc", { auth: { secret } });
      expect(await tenant.ok("GET", "/services/svc/status")).toMatchObject({ state });
    }
  },
);
