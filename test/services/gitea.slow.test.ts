import { range } from "es-toolkit";
import { expect, onTestFinished, test } from "vitest";
import { tenantVia } from "../support/connector.ts";
import { findGitea, startGitea } from "../support/gitea.ts";
import { answer, apiResult, propose, tenantWith } from "../support/service.ts";

const program = findGitea();

test.runIf(program).each([
  ["directly", tenantWith],
  ["via a connector", tenantVia],
])(
  "a real Gitea is registered %s, paged through, edited, protected from drift and undone",
  async (_how, register) => {
    const gitea = await startGitea(program);
    onTestFinished(gitea.dispose);
    const issues = "/repos/ops/lab/issues";
    // Another repository's issue comes first, so that no issue's id is its number.
    for (const name of ["other", "lab"]) await gitea.api.ok("POST", "/user/repos", { name });
    await gitea.api.ok("POST", "/repos/ops/other/issues", { title: "Elsewhere" });
    for (const n of range(1, 121)) await gitea.api.ok("POST", issues, { title: `Issue ${n}` });
    const titleOf = async (number) => (await gitea.api.request("GET", `${issues}/${number}`)).body.title;

    const tenant = await register(gitea, { auth: { secret: gitea.token } });
    const service = await tenant.ok("GET", "/services/svc");
    expect(service).toMatchObject({ preset: "gitea", auth: { type: "token" } });
    expect(service.operations).toBeGreaterThan(400);
    expect(await tenant.ok("GET", "/services/svc/reference?q=edit+issue")).toContain(
      "/repos/{owner}/{repo}/issues/{index}",
    );

    // Its ROOT_URL is wrong, as behind a proxy, so each Link header names another host.
    const list = await apiResult(tenant, { path: issues, page_size: -1 });
    expect(list).toMatchObject({ complete: true, row_count: 120 });
    const { columns, items } = await tenant.ok("GET", `/results/${list.result_id}`);
    expect(new Set(items.map((row) => row[columns.indexOf("number")]))).toEqual(new Set(range(1, 121)));

    const rename = (number) =>
      propose(tenant, {
        method: "PATCH",
        path: `/api/v1${issues}/${number}`,
        body: { title: "新标题", state: "closed" },
      });
    const paused = await rename(7);
    expect(paused.proposal.diff).toEqual([
      { field: "title", before: "Issue 7", after: "新标题" },
      { field: "state", before: "open", after: "closed" },
    ]);
    expect(await titleOf(7)).toBe("Issue 7");
    const { change_id } = await answer(tenant, paused);
    expect(await titleOf(7)).toBe("新标题");

    const stale = await rename(8);
    await gitea.api.ok("PATCH", `${issues}/8`, { title: "A colleague's title" });
    expect((await answer(tenant, stale)).reason).toMatch(/Nothing was sent.*title/);
    expect(await titleOf(8)).toBe("A colleague's title");

    const undo = async (id) => answer(tenant, (await tenant.ok("POST", `/changes/${id}/undo`)).approval);
    await undo(change_id);
    expect(await gitea.api.ok("GET", `${issues}/7`)).toMatchObject({ title: "Issue 7", state: "open" });

    // Gitea answers this with the issue itself, which no undo may delete.
    const dependency = await answer(
      tenant,
      await propose(tenant, {
        method: "POST",
        path: `${issues}/1/dependencies`,
        body: { owner: "ops", repo: "lab", index: 2 },
      }),
    );
    expect(await tenant.ok("GET", `/changes/${dependency.change_id}`)).toMatchObject({
      status: "applied",
      can_undo: false,
    });
    await undo(
      (
        await answer(
          tenant,
          await propose(tenant, { method: "PATCH", path: "/repos/ops/other", body: { name: "renamed" } }),
        )
      ).change_id,
    );
    expect((await gitea.api.ok("GET", "/repos/ops/other")).name).toBe("other");

    const created = await answer(
      tenant,
      await propose(tenant, { method: "POST", path: issues, body: { title: "New" } }),
    );
    await gitea.api.ok("POST", issues, { title: "A bystander" });
    await undo(created.change_id);
    expect([await titleOf(121), await titleOf(122)]).toEqual([undefined, "A bystander"]);
  },
);
