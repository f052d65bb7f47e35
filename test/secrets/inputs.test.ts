import { randomUUID } from "node:crypto";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { answer, apiResult, propose, startService, tenantWith } from "../support/service.ts";
import { decide, modelRequests, newMember, newTenant, resultsOf } from "../support/tenant.ts";

// Every secret here has this in it, so one search of each place finds any leak.
const MARK = "hush7";
const H = "[redacted]";
const CONFIG = `hostname r1\nenable secret 0 ${MARK}a\nsnmp-server community ${MARK}b RO\n`;

const expectNoLeak = (...places) => expect(JSON.stringify(places)).not.toContain(MARK);

async function recordsOf(tenant) {
  const { items } = await tenant.ok("GET", "/changes");
  const details = await Promise.all(items.map(({ id }) => tenant.ok("GET", `/changes/${id}`)));
  return [details, await tenant.audit({ limit: 200 }), await tenant.ok("POST", "/threads/search", {})];
}

test("a service's secrets reach no model, handle, thread or log, and its paging token still works", async () => {
  const secret = (name) => ({ metadata: { name }, data: { conn: `${MARK}${name}` } });
  const service = await startService(({ path, query }) => {
    if (path === "/api/users/tokens/")
      return { results: [{ id: 1, key: MARK.repeat(8), display: MARK.repeat(8) }] };
    if (path === "/broken") return Response.json({ password: MARK }, { status: 400 });
    if (path !== "/things") return undefined;
    return query.page_token === "Ab3dEf6hIj9l"
      ? { kind: "SecretList", items: [secret("b")] }
      : { kind: "SecretList", items: [secret("a")], next_page_token: "Ab3dEf6hIj9l" };
  });
  const tenant = await tenantWith(service);
  const read = (path) => call("api_request", { service: "svc", path, page_size: -1 });
  const question = script(read("/things"), read("/api/users/tokens/"), read("/broken"), "Done");
  const turn = await tenant.turn(question);
  const [things, tokens, broken] = resultsOf(turn);
  expect(things).toMatchObject({ complete: true, first_page_envelope: { next_page_token: "Ab3dEf6hIj9l" } });
  expect(broken.reason).toContain(H);
  const handles = await Promise.all(
    [things, tokens].map((each) => tenant.ok("GET", `/results/${each.result_id}`)),
  );
  expect(handles.map(({ items }) => items)).toEqual([
    [
      ["a", H],
      ["b", H],
    ],
    [[1, H, H]],
  ]);
  expectNoLeak(turn, await modelRequests(question), await recordsOf(tenant));
});

test("a pasted, attached, computed or fired secret is hidden, and the rest is kept", async () => {
  const tenant = await newTenant({ sample_data: false });
  const hidden = CONFIG.replace(/hush7./g, H);
  const file = await tenant.ok("POST", "/files?name=r1.cfg", CONFIG);
  const { thread } = await tenant.turn(CONFIG);
  await tenant.turn(
    [
      { type: "text", text: "And this" },
      { type: "file", file_id: file.id },
    ],
    { thread },
  );
  const question = randomUUID();
  const pasted = await tenant.turn(question, { thread });
  expect(pasted.messages[0].content).toBe(hidden);
  expect(resultsOf(pasted)[0]).toMatchObject({ text: hidden, secrets_hidden: 2 });
  const requests = await modelRequests(question);
  expect(JSON.stringify(requests)).toContain("snmp-server community");

  const inputs = [file.id];
  const printed = await tenant.turn(
    `/tool execute_in_sandbox ${JSON.stringify({ language: "shell", code: "cat r1.cfg", inputs })}`,
  );
  expect(resultsOf(printed)[0].stdout).toBe(hidden);
  // A command is the user's own call, so it runs as it was typed.
  const typed = await tenant.turn(`/js const password = "${MARK}"; console.log(password.length)`);
  expect(resultsOf(typed)[0].stdout).toBe("5\n");

  await tenant.ok("POST", "/tables?filename=logins.csv", `host,password\nr1,${MARK}\n`);
  const queried = await tenant.turn("/sql SELECT * FROM logins");
  expect(resultsOf(queried)[0].rows).toEqual([["r1", H]]);

  const profiled = await tenant.turn('/tool profile_table {"table": "logins"}');
  expect(resultsOf(profiled)[0].rows[1]).toEqual(["password", "TEXT", 1, 0, 1, H, H]);

  const { token } = await tenant.ok("POST", "/triggers", { name: "T", prompt: "Look" });
  const fired = await tenant.ok(
    "POST",
    "/triggers/fire",
    { alert: "down", api_token: MARK },
    { "x-api-key": token },
  );
  const { messages } = await tenant.sdk.runs.join(fired.thread_id, fired.run_id);
  const payload = await tenant.ok("GET", `/files/${messages[0].content[1].file_id}`);
  expect(JSON.stringify(payload)).toContain("down");
  expectNoLeak(pasted, requests, printed, typed, queried, messages, payload, await recordsOf(tenant));
});

test("a file with secrets is downloaded only by its owner", async () => {
  const tenant = await newTenant({ sample_data: false });
  const code = `echo 'enable secret ${MARK}' > r1.cfg; echo plain > plain.txt; cp a.zip b.zip; cp wide.txt w.txt`;
  const upload = async (name, bytes) => (await tenant.ok("POST", `/files?name=${name}`, bytes)).id;
  const inputs = [
    await upload("a.zip", zipSync({ "r1.cfg": Buffer.from(CONFIG) })),
    await upload("wide.txt", Buffer.from(`\ufeff${CONFIG}`, "utf16le")),
  ];
  const turn = await tenant.turn(
    `/tool execute_in_sandbox ${JSON.stringify({ language: "shell", code, inputs })}`,
  );
  await tenant.ok("PUT", `/threads/${turn.thread}/share`);
  const member = await newMember(tenant);
  const files = Object.fromEntries(resultsOf(turn)[0].files.map(({ name, id }) => [name, id]));
  for (const name of ["r1.cfg", "b.zip", "w.txt"])
    expect((await member.request("GET", `/files/${files[name]}`)).status, name).toBe(403);
  expect(await member.ok("GET", `/files/${files["plain.txt"]}`)).toBe("plain\n");
  expect((await member.ok("GET", `/files/${files["r1.cfg"]}/text`)).text).toBe(`enable secret ${H}\n`);
  const encoded = await member.turn(
    `/tool execute_in_sandbox ${JSON.stringify({ language: "shell", code: "base64 r1.cfg", inputs: [files["r1.cfg"]] })}`,
  );
  expect(resultsOf(encoded)[0].status).toBe("blocked");
  expect(await tenant.ok("GET", `/files/${files["r1.cfg"]}`)).toContain(MARK);
});

test("a secret is changed, watched for drift and put back, and never shown or replaced by its placeholder", async () => {
  const path = "/api/v1/namespaces/shop/secrets/db";
  let data = { conn: `${MARK}old` };
  const service = await startService((request) => {
    if (request.path !== path) return undefined;
    if (request.method === "PATCH") data = request.body.data;
    return { metadata: { name: "db" }, data };
  });
  const tenant = await tenantWith(service);
  const set = (conn) => ({ method: "PATCH", path, body: { data: { conn } } });

  for (const placeholder of [H, btoa(H)])
    expect((await apiResult(tenant, set(placeholder))).reason).toContain("hidden secret");

  const drifting = await propose(tenant, set(`${MARK}new`));
  data = { conn: `${MARK}theirs` };
  expect((await answer(tenant, drifting)).reason).toContain("has changed since");
  const edited = await propose(tenant, set(`${MARK}new`));
  const { name, args } = edited.actions[0];
  const moved = { type: "edit", edited_action: { name, args: { ...args, params: { to: "elsewhere" } } } };
  expect((await answer(tenant, edited, moved)).reason).toContain("hidden secret");
  expect(service.writes()).toEqual([]);

  const proposed = await propose(tenant, set(`${MARK}new`));
  expect(proposed.proposal.diff).toEqual([{ field: "data.conn", before: H, after: H }]);
  const done = await tenant.ok("POST", `/threads/${proposed.thread}/runs/wait`, decide({ type: "approve" }));
  expect(data).toEqual({ conn: `${MARK}new` });
  const { change_id, result_id } = resultsOf(done)[0];

  data = { conn: `${MARK}later` };
  const refused = await tenant.ok("POST", `/changes/${change_id}/undo`);
  expect(refused.reason).toContain("data.conn changed again");
  data = { conn: `${MARK}new` };
  const undo = await tenant.ok("POST", `/changes/${change_id}/undo`);
  const undone = await answer(tenant, undo.approval);
  expect(data).toEqual({ conn: `${MARK}theirs` });
  expect((await tenant.ok("GET", `/changes/${change_id}`)).undone_by).toBe(undone.change_id);
  expectNoLeak(
    [proposed, done, refused, undo, await tenant.ok("GET", `/results/${result_id}`)],
    [
      await tenant.ok("GET", `/threads/${undo.thread_id}`),
      await tenant.ok("GET", `/threads/${undo.thread_id}/runs`),
    ],
    await recordsOf(tenant),
  );
});
