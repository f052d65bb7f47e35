// Dry-runs every write of a plan. One that fails refuses the whole plan, unless an earlier write may explain it.

import { attempt as attemptSync, delay, memoize } from "es-toolkit";
import { pMapIterable } from "p-map";
import type { ToolContext } from "../../../../core/engine/tool.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { holdsPlaceholder } from "../../../../shared/secrets/index.ts";
import { HIDDEN } from "../../../../shared/secrets/placeholder.ts";
import { clip } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { type Connection, connect } from "../connection.ts";
import { WHOLE } from "../predicting/diff.ts";
import { Refusal, type Write } from "../predicting/prediction.ts";
import { requireService } from "../registry/store.ts";
import { type ResolvedCall, resolveCall } from "../resolve.ts";
import { dryRunFailed, requireValid } from "../writing/dry-run.ts";
import { predict, writeOf } from "../writing/predict.ts";
import { patiently } from "../writing/rate-limit.ts";
import { predictUndo, requireExactUndo } from "../writing/undo.ts";
import { withCellTypes } from "./cell-types.ts";
import type { Item } from "./expand.ts";
import { type CheckedWrite, type Earlier, type Predicted, type Resolved, reviewInPlan } from "./review.ts";
import { previewOf } from "./source.ts";
import { namesIn } from "./template.ts";

/** A worker may wait for six replies at once. */
const AT_ONCE = 6;
const FAILURES_NAMED = 5;
const FAILURE_CHARS = 500;

/** The description cannot object to a field that is left out until its value is known. */
function withoutProblemsOf(pending: FieldChange[], resolved: ResolvedCall): ResolvedCall {
  const { checked } = resolved;
  if (!checked || pending.length === 0) return resolved;
  const places = pending.map(({ field }) => (field === WHOLE ? "body" : `body.${field.split(".")[0]}`));
  const isElsewhere = (finding: string): boolean => !places.some((place) => finding.includes(place));
  const [problems, doubts] = [checked.problems.filter(isElsewhere), checked.doubts.filter(isElsewhere)];
  return { ...resolved, checked: { ...checked, problems, doubts } };
}

const placeOf = ({ number, step, row }: Item): string =>
  `Write ${number} (step ${step}${row ? `, row ${row}` : ""})`;

export async function dryRunPlan(context: ToolContext, items: Item[]): Promise<CheckedWrite[]> {
  const now = Date.now();
  const failures: string[] = [];
  /** Gives nothing for a write that fails, and gives up after a few. */
  async function attempt<T>(item: Item, work: () => Promise<T> | T): Promise<T | undefined> {
    context.signal.throwIfAborted();
    if (Date.now() - now > SERVICE_LIMITS.planDryRunMs)
      throw dryRunFailed(`It took over ${SERVICE_LIMITS.planDryRunMs / 60_000} minutes. Split the plan.`);
    try {
      return await work();
    } catch (error) {
      if (!isApiError(error)) throw error;
      if (error.code === "forbidden") throw new ApiError("forbidden", `${placeOf(item)}: ${error.message}`);
      failures.push(`${placeOf(item)}: ${clip(error.message, FAILURE_CHARS)}`);
      if (failures.length >= FAILURES_NAMED) requireNoFailures("More may fail after these.");
      return undefined;
    }
  }
  function requireNoFailures(more = ""): void {
    const inOrder = failures.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
    if (failures.length > 0) throw dryRunFailed([...inOrder, more].join("\n").trim());
  }

  const connectionTo = memoize(async (name: string): Promise<Connection> => {
    const connection = await connect(context, await requireService(context, name), context.signal);
    return patiently(connection, (ms) => delay(ms, { signal: context.signal }));
  });

  async function resolve(item: Item, mayConvert = !item.undo): Promise<Resolved> {
    const preview = previewOf(item.source);
    if (holdsPlaceholder([preview.call, preview.body]))
      throw new Refusal(`It holds "${HIDDEN}", which stands for a hidden secret.`);
    const { service } = await connectionTo(preview.call.service);
    const resolved = withoutProblemsOf(
      preview.pending,
      await resolveCall(context, service, preview.call, now),
    );
    const { mistyped } = resolved.checked ?? {};
    if (mistyped && mayConvert)
      return resolve({ ...item, source: withCellTypes(item.source, mistyped) }, false);
    if (!item.undo) requireValid(resolved);
    return { item, preview, resolved: { ...resolved, pending: preview.pending.map(({ field }) => field) } };
  }
  const all: Resolved[] = [];
  for await (const each of pMapIterable(items, (item) => attempt(item, () => resolve(item)), {
    concurrency: AT_ONCE,
  }))
    if (each) all.push(each);
  requireNoFailures();

  const sent = all.map(({ resolved }) => writeOf(resolved));
  function withPredictorAhead({ item: { source }, resolved }: Resolved): ResolvedCall | undefined {
    const [number] = namesIn(source.call.path).flatMap((name) => source.references?.[name]?.number ?? []);
    const maker = sent[all.findIndex(({ item }) => item.number === number)];
    const predict = maker && resolved.integration?.predictorAhead?.(writeOf(resolved), maker);
    return predict && { ...resolved, integration: { ...resolved.integration, predict } };
  }
  async function predictOne(write: Resolved, index: number): Promise<Predicted> {
    const { item, preview, resolved } = write;
    const hasNoBody = preview.pending.some(({ field }) => field === WHOLE);
    const ahead = preview.hasKnownTarget || item.undo ? undefined : withPredictorAhead(write);
    if (!(preview.hasKnownTarget || ahead) || hasNoBody) return write;
    const connection = await connectionTo(preview.call.service);
    const earlier: Write["earlier"] = sent
      .slice(0, index)
      .filter((_, at) => all[at]?.resolved.service.name === resolved.service.name);
    try {
      if (!item.undo)
        return { ...write, prediction: await predict(context, connection, ahead ?? resolved, earlier) };
      const undoing = { ...item.undo.undoing, inverse: preview.call };
      const { pending } = resolved;
      const { prediction, ...fitted } = await predictUndo(context, connection, undoing, {
        now,
        earlier,
        pending,
      });
      const [refusal] = attemptSync<void, Refusal>(() => requireExactUndo(undoing, prediction));
      // A call that waits for a new id is still a template.
      return {
        ...write,
        prediction,
        refusal: refusal ?? undefined,
        fitted: item.source.references ? undefined : fitted,
      };
    } catch (error) {
      if (error instanceof Refusal) return { ...write, refusal: error };
      throw error;
    }
  }
  const checked: CheckedWrite[] = [];
  const earlier: Earlier = { footprints: [], stuck: new Set() };
  const predictions = pMapIterable(
    all,
    (write, index) => attempt(write.item, () => predictOne(write, index)),
    {
      concurrency: AT_ONCE,
    },
  );
  for await (const write of predictions) {
    const reviewed = write && (await attempt(write.item, () => reviewInPlan(write, earlier)));
    if (reviewed) checked.push(reviewed);
  }
  requireNoFailures();
  return checked;
}
