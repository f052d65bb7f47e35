import type { ToolContext } from "../../../../core/engine/tool.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { connect } from "../connection.ts";
import { Missing, type Prediction, Refusal } from "../predicting/prediction.ts";
import type { ResolvedCall } from "../resolve.ts";
import { type ChangeRow, endChange, originalsOf } from "./change-log.ts";
import { outcomeUnknown } from "./commit.ts";
import { predict } from "./predict.ts";
import { fieldsUnlike } from "./undo.ts";
import type { Verdict } from "./verdict.ts";

async function tookEffect(context: ToolContext, change: ChangeRow, resolved: ResolvedCall): Promise<boolean> {
  const { left } = await originalsOf(context, change);
  const connection = await connect(context, resolved.service);
  const { before, whole, unread, action } = await predict(context, connection, resolved).catch(
    (error: unknown): Partial<Prediction> => {
      if (!(error instanceof Refusal) || error.grounds.before === undefined) throw error;
      return error.grounds;
    },
  );
  const isReadable = !unread && (before !== undefined || action === "delete");
  return isReadable && left.length > 0 && fieldsUnlike(left, before, whole).length === 0;
}

/** Ends a change that a crash cut short. It is never sent again, and is `applied` only if its target shows it. */
export async function recoverChange(
  context: ToolContext,
  change: ChangeRow,
  resolve: () => Promise<ResolvedCall>,
): Promise<Verdict> {
  const { id, method, undoes } = change;
  const isShown = await resolve()
    .then((resolved) => tookEffect(context, change, resolved))
    .catch((error: unknown) => {
      if (!isApiError(error)) throw error;
      return error instanceof Missing && method === "DELETE";
    });
  const verdict: Verdict = isShown ? { status: "applied" } : outcomeUnknown("The run was interrupted.");
  const end = { ...verdict, read_back: isShown, mayRepeat: method === "POST" };
  await endChange(context, { id, undoes: undoes ?? undefined }, end);
  return verdict;
}
