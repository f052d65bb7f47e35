import { expect, test } from "vitest";
import { Turns } from "../../../src/core/tenants/changing-runs.ts";

test("in release 0.1.0's events, a run with no input counts with the turn before it", () => {
  const turns = new Turns();
  for (const [run_id, event_type] of [
    ["first", "user_input_received"],
    ["first", "agent_routed"],
    ["second", "user_input_received"],
    ["second", "agent_routed"],
    ["retry", "agent_routed"],
  ])
    turns.add({ run_id, event_type, payload: {} }, run_id === "retry", run_id);
  expect(turns.all()).toMatchObject([
    { isChanging: false, items: ["first", "first"] },
    { isChanging: true, items: ["second", "second", "retry"] },
  ]);
});
