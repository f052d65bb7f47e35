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

/** Keeps each call to the sandbox short, and its rows within the size limit of RPC. */
const CHARS_PER_BATCH = 2_000_000;

async function inBatches<Item, Outcome>(
  items: Item[],
  textOf: (item: Item) => string,
  runBatch: (batch: Item[]) => Promise<Outcome[]>,
): Promise<Outcome[]> {
  const outcomes: Outcome[][] = [];
  let batch: Item[] = [];
  let chars = 0;
  for (const item of items) {
    chars += textOf(item).length;
    if (chars > CHARS_PER_BATCH && batch.length > 0) {
      outcomes.push(await runBatch(batch));
      [batch, chars] = [[], textOf(item).length];
    }
    batch.push(item);
  }
  return [...outcomes.flat(), ...(await runBatch(batch))];
}

export function accepted<T extends object>(outcome: T | Refusal): T {
  if ("error" in outcome) throw new ApiError("invalid_request", outcome.error);
  return outcome;
}

/** Gives one outcome for each output, in order. */
export async function parseOutputs(workspace: Workspace, outputs: CommandOutput[]): Promise<ParseOutcome[]> {
  if (outputs.length === 0) return [];
  const parsers = await loadParsers(workspace);
  return inBatches(
    outputs,
    ({ text }) => text,
    (batch) => inSandbox(workspace, "this output", () => workspace.sandbox.parseOutputs(parsers, batch)),
  );
}

/** Throws if the template is faulty in itself. Otherwise gives, for each text, its rows or why it failed. */
export const tryTemplate = (
  workspace: Workspace,
  template: string,
  texts: string[],
): Promise<(Trial | Refusal)[]> =>
  inBatches(
    texts,
    (text) => text,
    async (batch) =>
      accepted(
        await inSandbox(workspace, "this template", () => workspace.sandbox.tryTemplate(template, batch)),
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
