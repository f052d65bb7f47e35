import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { call, script } from "../../support/scripted-model.ts";
import { newTenant } from "../../support/tenant.ts";
import { install, programPath } from "../programs.ts";

install("langgraph", { conda: ["python=3.13", "pip"], pypi: ["langgraph==1.3.6"] });

test("Python's RemoteGraph asks, resumes, reads history and runs as a node of another graph", async () => {
  const tenant = await newTenant({ sample_data: false });
  const question = script(call("execute_sql", { sql: "SELECT 6 * 7" }), "done");
  const { stdout } = await promisify(execFile)(
    programPath("langgraph", "python"),
    [join(import.meta.dirname, "remote_graph.py"), tenant.url, tenant.key, question],
    { env: { LANGSMITH_TRACING: "false" } },
  );
  expect(JSON.parse(stdout)).toEqual({
    paused_for: ["execute_sql"],
    waiting: { next: ["tools"], interrupts: 1 },
    resumed: ["human", "ai", "tool", "ai"],
    result: [[42]],
    history: [4, 3, 2, 1, 0],
    older: [2],
    written: "a note",
    rejected: "error",
    dismissed: [],
    tokens: "echo: hi",
    as_node: "echo: hello",
    nodes: ["__start__", "model", "tools", "__end__"],
  });
});
