import { expect, test } from "vitest";
import { attempt } from "../../eval/attempt.ts";
import { TASKS } from "../../eval/tasks/index.ts";
import { newTeam } from "../../eval/team.ts";
import { script } from "../support/scripted-model.ts";
import { shared } from "../support/tenant.ts";

test.for(TASKS.filter(({ program }) => !program))("an agent that does nothing fails $name", async (task) => {
  const team = await newTeam(shared());
  await task.setUp?.(team);
  let claims = [];
  async function grade(...args) {
    const graded = await task.grade(...args);
    claims = Object.keys(graded);
    return graded;
  }
  const { missed } = await attempt(team, { ...task, messages: [script("I don't know.")], grade });
  expect(missed).not.toEqual([]);
  // It is the grader that must fail it, and not an error on the way.
  expect(claims).toEqual(expect.arrayContaining(missed));
});
