import { expect, test } from "vitest";
import { CTRL_C, failure, hasTerminal, writeFiles } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { holdWrite, OFFLINE_PLAN, planner } from "./cli-support.ts";

const PROMPT = "[k]eep: ";

test("a plan is reviewed, approved in part, listed as one row and undone", async () => {
  const { run, json, pause, offline } = await planner(12);
  const { approval, plan } = await pause();
  const short = plan.slice(-8);
  expect((await run(["approvals", "show", approval])).stdout).toMatch(
    /Plan of 12 writes: Take them offline\n {2}- 12 devices.*R10.*And 2 more/s,
  );
  expect((await run(["plans", "show", short, "--search", "R12"])).stdout).toMatch(/CHANGE\n12 .*R12.*\n$/);
  expect(await json(["plans", "show", short, "-n", "5", "--page", "3"])).toMatchObject({
    items: [{ number: 11 }, { number: 12 }],
  });

  const approve = ["approvals", "approve", approval, "--leave-out"];
  expect(await run([...approve, "11-13"])).toMatchObject(failure(2, "there is no 13"));
  expect(await run([...approve, "1-12"])).toMatchObject(failure(2, "nothing to send"));
  expect(await run([...approve, "3", "--leave-out", "5-12"])).toMatchObject({
    code: 0,
    stdout: `Plan ${short}: 3 applied, 9 left out.\n`,
  });
  expect(offline()).toEqual([1, 2, 4]);
  expect((await json(["plans", "show", short, "--status", "applied"])).items).toHaveLength(3);
  expect(await json(["changes", "list", "--plan", short, "--search", "R4"])).toHaveLength(1);
  expect(await run(["changes", "undo", short])).toMatchObject(failure(2, "plans undo"));

  const undo = await run(["plans", "undo", short]);
  expect(undo).toMatchObject(failure(3, `This undoes plan ${short}`));
  expect((await run(["changes", "list"])).stdout).toMatch(
    new RegExp(`^ID.*\n${short} .*Plan of 12 writes: Take them offline +3 applied; an undo waits.*\n$`),
  );
  const [, thread, id] = /signalbox approve (\S+) (\S+)/.exec(undo.stderr);
  expect(await run(["approve", thread, id, "--leave-out", "1"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("2 applied, 1 left out"),
  });
  expect(offline()).toEqual([4]);
});

test("a failed plan gives the service's reason, and an unseen write is not called applied", async () => {
  const { run, pause, paste } = await planner(3, {
    intercept({ method, path }) {
      if (method === "PATCH" && path === "/devices/2/")
        return Response.json({ detail: "R2 is locked" }, { status: 409 });
      return method === "PATCH" && path === "/devices/3/" && new Response(null, { status: 202 });
    },
  });
  expect(await run(["approvals", "approve", (await pause()).approval])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/1 applied, 1 failed, 1 not sent.\n.*R2 is locked/),
  });
  const write = '/api svc PATCH /devices/3/ {"status": "offline"}';
  const sent = await paste(/signalbox approve .*/.exec((await run([write])).stderr)[0]);
  expect(sent.stdout).toMatch(/^Sent as change \w+ \(HTTP 202\), and unverified: .*R3/);
  const { interrupt } = JSON.parse((await run([write, "--json"])).stdout);
  expect((await run(["approvals", "approve", interrupt.id])).stdout).toMatch(/^Sent .* is unverified\. \w/);
  expect((await run(["changes", "list", "--status", "failed", "--each"])).stdout).toContain("R2 is locked");
});

test("`approvals approve` follows a plan past the server's reply, and `plans stop` ends it", async () => {
  const held = holdWrite("/devices/2/");
  const { start, pause, offline, tenant } = await planner(4, held);
  const { approval, plan } = await pause();
  const approving = start(["approvals", "approve", approval, "--json"]);
  // The first line of progress comes well after the reply.
  await expect.poll(() => approving.stderr).toContain("Applying: 1 of 4 sent");
  const stopping = start(["plans", "stop", plan]);
  await expect.poll(() => stopping.stderr).toContain("Stopping");
  held.release();
  expect(await stopping.ended).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("2 applied, 2 not sent"),
  });
  const { code, stdout } = await approving.ended;
  expect([code, JSON.parse(stdout).results]).toMatchObject([
    1,
    [{ status: "error", applied: 2, plan_id: plan }],
  ]);
  expect([offline(), (await tenant.ok("GET", `/plans/${plan}`)).status]).toEqual([[1, 2], "stopped"]);
});

test("`approvals approve` follows a plan through a restart that loses its reply", async ({
  onTestFinished,
}) => {
  const server = await startServer();
  onTestFinished(server.dispose);
  const held = holdWrite("/devices/1/");
  const { run, pause, service } = await planner(2, held, server);
  const approving = run(["approvals", "approve", (await pause()).approval]);
  await held.reached;
  await server.crash();
  held.release();
  await server.start();
  expect(await approving).toMatchObject({ code: 0, stdout: expect.stringContaining(": 2 applied.") });
  expect(service.writes()).toHaveLength(2);
});

test.skipIf(!hasTerminal)(
  "at the prompt, writes are searched and left out with their dependents",
  async () => {
    const { atTerminal, home, service, offline } = await planner(30);
    writeFiles(home, {
      "plan.yaml": `${OFFLINE_PLAN}
  - { id: new, service: svc, method: POST, path: /devices/, body: { name: R99 } }
  - { service: svc, method: PATCH, path: /devices/{{steps.new.id}}/, body: { site: 2 } }
`,
    });
    const terminal = atTerminal(["plan", "plan.yaml"]);
    await terminal.sees("Plan of 32 writes");
    const steps = [
      ["l", "7 more"],
      ["", "needs 31"],
      ["f R27", "R27"],
      ["s 32", "It needs 31."],
      ["o 40", "there is no 40"],
      ["o 1-31", "Leaving out 1-31, and 32, which depends on them."],
      ["y", "Every write is left out"],
      ["k 2, 27", "Send 2 of 32 writes?"],
    ];
    for (const [typed, shown] of steps) {
      await terminal.answer(PROMPT, typed);
      await terminal.sees(shown);
    }
    await terminal.answer(PROMPT, "y");
    await terminal.sees("2 applied, 30 left out.");
    expect([await terminal.exitCode(), offline(), service.writes().length]).toEqual([0, [2, 27], 2]);
  },
);

test.skipIf(!hasTerminal)("Ctrl-C stops an agent's plan, and says what was applied", async () => {
  const held = holdWrite("/devices/2/");
  const { atTerminal, offline } = await planner(4, held);
  const steps = [1, 2, 3, 4].map((id) => ({
    service: "svc",
    method: "PATCH",
    path: `/devices/${id}/`,
    body: { status: "offline" },
  }));
  const terminal = atTerminal(["-a", "infra", script(call("propose_plan", { title: "Offline", steps }))]);
  await terminal.answer(PROMPT, "y");
  await terminal.sees("Applying: 1 of 4 sent");
  await held.reached;
  terminal.press(CTRL_C);
  await terminal.sees("Stopping: 1 of 4 sent");
  held.release();
  await terminal.sees(": 2 applied, 2 not sent.");
  expect([await terminal.exitCode(), offline()]).toEqual([130, [1, 2]]);
});
