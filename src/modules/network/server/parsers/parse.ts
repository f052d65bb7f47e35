import type { z } from "zod";
import { inSandbox } from "../../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import type {
  CommandOutput,
  ParseOutcome,
  Refusal,
  TemplateTest,
  TestResult,
  Trial,
} from "../../contract/parsers.ts";
import { loadParsers } from "./store.ts";

/** Keeps each trip to the sandbox short, and its rows within what RPC carries. */
const CHARS_PER_TRIP = 2_000_000;

async function inTrips<Item, Outcome>(
  items: Item[],
  textOf: (item: Item) => string,
  trip: (some: Item[]) => Promise<Outcome[]>,
): Promise<Outcome[]> {
  const outcomes: Outcome[][] = [];
  let some: Item[] = [];
  let chars = 0;
  for (const item of items) {
    chars += textOf(item).length;
    if (chars > CHARS_PER_TRIP && some.length > 0) {
      outcomes.push(await trip(some));
      [some, chars] = [[], textOf(item).length];
    }
    some.push(item);
  }
  return [...outcomes.flat(), ...(await trip(some))];
}

export function accepted<T extends object>(outcome: T | Refusal): T {
  if ("error" in outcome) throw new ApiError("invalid_request", outcome.error);
  return outcome;
}

/** Gives one outcome for each output, in order. */
export async function parseOutputs(workspace: Workspace, outputs: CommandOutput[]): Promise<ParseOutcome[]> {
  if (outputs.length === 0) return [];
  const parsers = await loadParsers(workspace);
  return inTrips(
    outputs,
    ({ text }) => text,
    (some) => inSandbox(workspace, "this output", () => workspace.sandbox.parseOutputs(parsers, some)),
  );
}

/** Throws if the template is faulty in itself. Otherwise gives, for each text, its rows or why it failed. */
export const tryTemplate = (
  workspace: Workspace,
  template: string,
  texts: string[],
): Promise<(Trial | Refusal)[]> =>
  inTrips(
    texts,
    (text) => text,
    async (some) =>
      accepted(
        await inSandbox(workspace, "this template", () => workspace.sandbox.tryTemplate(template, some)),
      ),
  );

export async function testParser(
  workspace: Workspace,
  { template, text, explain }: z.infer<typeof TemplateTest>,
): Promise<z.infer<typeof TestResult>> {
  const [trial] = (await tryTemplate(workspace, template, [text])).map(accepted);
  const { rows = [], unmatched, unmatched_count, mixed_at } = trial ?? {};
  return explain ? { rows, unmatched, unmatched_count, mixed_at } : { rows };
}
