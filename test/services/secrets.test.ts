import { expect, test } from "vitest";
import { answer, apiResult, propose, startService, tenantWith } from "../support/service.ts";
import { newMember } from "../support/tenant.ts";

test("a file that is edited in base64 is sent whole, and its secrets are shown nowhere", async () => {
  const [old, fresh] = ["A=1\nDB_PASSWORD=made-up-1\n", "A=2\nDB_PASSWORD=made-up-2\n"].map(btoa);
  const file = { sha: "3d21", encoding: "base64", content: old };
  const path = "/repos/ops/lab/contents/app.env";
  const service = await startService((request) => {
    if (request.method === "PUT") file.content = request.body.content;
    return request.path === path ? file : undefined;
  });
  const tenant = await tenantWith(service);
  const asked = await propose(tenant, {
    method: "PUT",
    path,
    body: { ...file, content: fresh, encoding: undefined },
  });
  const [before, after] = [1, 2].map((n) => btoa(`A=${n}\nDB_PASSWORD=[redacted]\n`));
  expect(asked.proposal.diff).toContainEqual({ field: "content", before, after });
  const shown = [asked, await tenant.ok("GET", "/approvals"), await answer(tenant, asked)];
  expect(file.content).toBe(fresh);

  const changes = await (await newMember(tenant, "viewer")).ok("GET", "/changes");
  shown.push(changes, await tenant.ok("GET", `/changes/${changes.items[0].id}`), await tenant.audit({}));
  for (const secret of [old, fresh, "made-up"]) expect(JSON.stringify(shown)).not.toContain(secret);
});

test("a GraphQL alias that would reveal a secret is refused, and any other is sent", async () => {
  const service = await startService(({ path }) =>
    /graphql|v2/.test(path) ? { data: { n: 1 } } : undefined,
  );
  const tenant = await tenantWith(service, { read_paths: ["/graphql"] });
  const post = (body) => ({ method: "POST", path: "/graphql", body });
  const query = "{ wireless_lan_list { id k: auth_psk } }";
  service.requests.length = 0;
  for (const call of [
    post({ query }),
    post([{ query: "{ id }" }, { query }]),
    post(query),
    { path: "/v2", params: { query } },
    post({ query: "{ lans { ...F } } fragment F on Lan { k # why\n : auth_psk }" }),
    post({ query: "{ lans { k: auth_psk? } }" }),
    post({ query: "{ variables { name v: value } }" }),
    post({ query: "{ page: session { token } }" }),
    post({ query: "mutation { rotate { k: clientSecret } }" }),
  ])
    expect((await apiResult(tenant, call)).reason, JSON.stringify(call)).toContain(
      "Ask for it by its own name",
    );
  expect(service.requests).toEqual([]);
  const harmless = post({ query: "{ lans: wireless_lan_list(sort: password) { n: name auth_psk } }" });
  expect(await apiResult(tenant, harmless)).toMatchObject({ http_status: 200 });
});

test("the service's own token is hidden inside base64, wherever it starts", async () => {
  const secret = "made-up-own-token-58213";
  const service = await startService(({ path }) =>
    path === "/file" ? { encoded: ["", "a", "ab"].map((lead) => btoa(`${lead}${secret} end`)) } : undefined,
  );
  const tenant = await tenantWith(service, { auth: { secret } });
  const shown = JSON.stringify((await apiResult(tenant, { path: "/file" })).data)
    .match(/[\w+/]{16,}=*/g)
    .map(atob);
  expect(shown).toEqual(Array(3).fill(expect.stringMatching(/^.{0,4} \[redacted\] .{0,2} end$/)));
});
