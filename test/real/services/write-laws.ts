// What must hold of every integration's writes, against the real program.
import { isEqual, isPlainObject, range, sortBy } from "es-toolkit";
import { expect, test } from "vitest";
import { LONG, SEED } from "../../support/seed.ts";
import { answer, propose } from "../../support/service.ts";
import { randomFrom, tenantOf } from "./laws.ts";

const WRITES = LONG ? 200 : 20;

export async function writingTenantOf(registration) {
  const tenant = await tenantOf(registration);
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  return tenant;
}

export const undoOf = (tenant, changeId) => tenant.ok("POST", `/changes/${changeId}/undo`);

const isEmpty = (value) => value == null || value === "" || isEqual(value, []) || isEqual(value, {});

/** Every value that is not empty, by its dotted name. */
function leavesOf(value, name = "") {
  if (isEmpty(value)) return [];
  if (!isPlainObject(value)) return [[name, value]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, name ? `${name}.${key}` : key));
}

function changesBetween(before, after) {
  const [was, is] = [new Map(leavesOf(before)), new Map(leavesOf(after))];
  const fields = [...new Set([...was.keys(), ...is.keys()])].sort();
  return fields.flatMap((field) =>
    isEqual(was.get(field), is.get(field)) ? [] : [[field, was.get(field), is.get(field)]],
  );
}

const changesIn = (diff) =>
  sortBy(
    diff.flatMap(({ field, before, after }) => changesBetween({ [field]: before }, { [field]: after })),
    [([field]) => field],
  );

/**
 * Adds the test of the writes' laws to a file. `system()` is called once the program is up, and gives `registration`
 * and `write(random)`. That gives:
 * - `args`, for `api_request`
 * - `state()`: all that the write could touch, less what changes by itself, read from the program without Signalbox. Its
 *   fields are named as a diff names them, and it is `undefined` for a thing that does not exist
 * - `disturb()`, if there is a field that someone else may change before the undo
 */
export function holdsToTheWriteLaws(system) {
  test("a write does what its diff said, and its undo leaves no difference", async () => {
    const { registration, write } = await system();
    const [tenant, random] = [await writingTenantOf(registration), randomFrom(SEED)];
    let undone = 0;
    for (const _ of range(WRITES)) {
      const { args, state, disturb } = await write(random);
      const about = JSON.stringify(args);
      const before = await state();
      const paused = await propose(tenant, args);
      expect(await state(), `the dry run of ${about}`).toEqual(before);

      const { change_id, change_status, reason } = await answer(tenant, paused);
      const after = await state();
      const happened = changesBetween(before, after);
      expect(change_status, `${about}: ${reason}`).toBe("applied");
      expect(changesIn(paused.proposal.diff), about).toEqual(happened);
      if (happened.length === 0) continue;
      expect((await tenant.ok("GET", `/changes/${change_id}`)).can_undo, about).toBe(
        paused.proposal.can_undo,
      );
      if (!paused.proposal.can_undo || random.between(0, 3) === 0) continue;

      if (random.between(0, 1)) await disturb?.();
      const theirs = changesBetween(after, await state());
      const undo = await undoOf(tenant, change_id);
      expect(undo.reason, `the undo of ${about}`).toBeUndefined();
      expect(await answer(tenant, undo.approval), `the undo of ${about}`).toMatchObject({
        change_status: "applied",
      });
      expect(changesBetween(before, await state()), `the undo of ${about}`).toEqual(theirs);
      undone++;
    }
    expect(undone).toBeGreaterThan(WRITES / 5);
  }, 1_800_000);
}
