// Turns a plan's steps into writes, one for each row.

import { pick, uniq, zipObject } from "es-toolkit";
import { requireUncut, UNPROVEN } from "../../../../core/platform/results.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { formatBytes } from "../../../../shared/limits.ts";
import type { Cell } from "../../../../shared/tables.ts";
import { clip, jsonBytes, plural } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import type { PlanStep } from "../../contract/plans.ts";
import { bodyOf } from "../resolve.ts";
import type { Undoing } from "../writing/undo.ts";
import type { Reference, Source } from "./source.ts";
import { namesIn } from "./template.ts";

const REFERENCE = /^steps\.([\w-]+)\.(.+)$/s;

/** Such a name in braces is more likely a slip than another program's template. */
const LIKE_A_NAME = /^[\p{L}_][\p{L}\p{N}_. -]*$/u;

export interface Item {
  number: number;
  step: string;
  /** Which row of the step's handle it is for, from 1. */
  row?: number;
  source: Source;
  /** For a write that takes back a change. */
  undo?: { target: string; diff: FieldChange[]; undoing: Undoing; needs: number[] };
}

interface Rows {
  columns: string[];
  rows: Cell[][];
  isUnproven: boolean;
}

const ONCE: Rows = { columns: [], rows: [[]], isUnproven: false };

const refused = (why: string): ApiError =>
  new ApiError("invalid_request", `The plan was refused, so nobody was asked and nothing was sent. ${why}`);

const tooMany = (): ApiError =>
  refused(
    `It passes the limit of ${plural(SERVICE_LIMITS.planWrites, "write")}. Split it into several plans.`,
  );

async function rowsOf({ results }: Workspace, id: string, step: string): Promise<Rows> {
  const rows: Cell[][] = [];
  for (;;) {
    const page = await results.read(id, rows.length, SERVICE_LIMITS.planWrites);
    requireUncut(`The result that step ${step} repeats for`, page);
    if (page.row_count > SERVICE_LIMITS.planWrites) throw tooMany();
    rows.push(...page.items);
    if (!page.next) return { columns: page.columns, rows, isUnproven: !page.complete };
  }
}

interface Expanded {
  handle: PlanStep["for_each"];
  items: Item[];
}

/** The write of an earlier step that a row refers to: its only one, or the one for the same row. */
function referenceTo(earlier: Expanded, name: string, step: PlanStep, row: number): Reference {
  const [, id = "", field = ""] = REFERENCE.exec(name) ?? [];
  const isPaired = earlier.handle && earlier.handle === step.for_each;
  const item = isPaired ? earlier.items[row] : earlier.items.length === 1 && earlier.items[0];
  if (!item)
    throw refused(
      `{{${name}}} could mean any row of step ${id}. Repeat for the same result, so that each row gets its own reply.`,
    );
  item.source.keeps = uniq([...(item.source.keeps ?? []), field]);
  return { step: id, number: item.number, field };
}

export async function expand(
  workspace: Workspace,
  steps: PlanStep[],
): Promise<{ items: Item[]; notes: string[] }> {
  const [items, notes]: [Item[], string[]] = [[], []];
  const expanded = new Map<string, Expanded>();
  let bytes = 0;
  for (const [index, step] of steps.entries()) {
    const { id, for_each, service, method, path, params } = step;
    const label = id ?? String(index + 1);
    if (id && expanded.has(id)) throw refused(`Two steps have the id "${id}".`);
    const { columns, rows, isUnproven } = for_each ? await rowsOf(workspace, for_each, label) : ONCE;
    if (items.length + rows.length > SERVICE_LIMITS.planWrites) throw tooMany();
    if (isUnproven) notes.push(`The result that step ${label} repeats for ${UNPROVEN}`);
    if (rows.length === 0)
      notes.push(`Step ${label} repeats for a result with no rows, so it has no writes.`);

    const call = { service, method, path, params, body: bodyOf(step) };
    const names = namesIn([path, params, call.body]);
    const stepOf = (name: string): string => REFERENCE.exec(name)?.[1] ?? "";
    const used = names.filter((name) => expanded.has(stepOf(name)));
    for (const name of names.filter((each) => !used.includes(each) && !columns.includes(each))) {
      if (steps.some((other) => other.id === stepOf(name)))
        throw refused(`Step ${label} uses {{${name}}}, and only an earlier step's reply can be used.`);
      const known = for_each
        ? `The columns are ${clip(columns.join(", "), 1000)}.`
        : "The step has no for_each.";
      const unknown = `{{${name}}} in step ${label} is no column and no earlier step's reply`;
      if (namesIn(path).includes(name)) throw refused(`${unknown}. ${known}`);
      if (LIKE_A_NAME.test(name) && rows.length > 0)
        notes.push(`${unknown}, so it is sent as it is written.`);
    }

    const own = rows.map((cells, row): Item => {
      const references = used.map((name) =>
        referenceTo(expanded.get(stepOf(name)) as Expanded, name, step, row),
      );
      const source = {
        call,
        cells: pick(zipObject(columns, cells), names),
        references: zipObject(used, references),
      };
      bytes += jsonBytes(source);
      if (bytes > SERVICE_LIMITS.planBytes)
        throw refused(`Its requests pass the limit of ${formatBytes(SERVICE_LIMITS.planBytes)}. Split it.`);
      return { number: items.length + row + 1, step: label, row: for_each ? row + 1 : undefined, source };
    });
    items.push(...own);
    if (id) expanded.set(id, { handle: for_each, items: own });
  }
  if (items.length === 0) throw refused("It has no writes, since what it repeats for has no rows.");
  return { items, notes };
}
