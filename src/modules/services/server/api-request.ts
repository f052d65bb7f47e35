import { defineTool, type Prepared, type ToolContext } from "../../../core/engine/tool.ts";
import { ColumnNames } from "../../../shared/tables.ts";
import { requireHttp } from "./address.ts";
import { ApiCall } from "./api-call.ts";
import { onlyReads } from "./classify.ts";
import { connect } from "./connection.ts";
import { hasTarget } from "./predicting/general.ts";
import { readService } from "./reading/read.ts";
import { findService, requireService, requireWritable } from "./registry/store.ts";
import { type ResolvedCall, resolveCall } from "./resolve.ts";
import { commitWrite } from "./writing/commit.ts";
import type { Basis } from "./writing/drift.ts";
import { proposalOf, requireValid, rethrowRefusal } from "./writing/dry-run.ts";
import { predict } from "./writing/predict.ts";

const Fields = ColumnNames.optional().describe("Columns to show");

const resolve = async (call: ApiCall, context: ToolContext, now?: number): Promise<ResolvedCall> =>
  resolveCall(context, await requireService(context, call.service), call, now);

async function dryRun(call: ApiCall, context: ToolContext, earlier: Basis | undefined): Promise<Prepared> {
  const resolved = await resolve(call, context);
  requireValid(resolved);
  const connection = await connect(context, resolved.service, context.signal);
  return proposalOf(resolved, await predict(context, connection, resolved), earlier);
}

export const apiRequest = defineTool({
  name: "api_request",
  description:
    "Call a registered service. A read gives its first rows and a result_id for all. A write is sent only if a person approves its diff.",
  schema: ApiCall.extend({ fields: Fields }),
  argsForSkills: { confirmed: [] },
  effect: "read",
  takesSecrets: true,
  async run({ fields, ...call }, context) {
    const options = { pageSize: call.page_size ?? 0, fields, signal: context.signal };
    return readService(context, await resolve(call, context), options);
  },
  external: {
    async isWrite(call, context) {
      const service = await findService(context, call.service);
      // Before the locks, whose refusal would suggest that unlocking helps.
      if (service) requireHttp(service);
      if (hasTarget(call.method)) return true;
      return service ? !onlyReads(await resolveCall(context, service, call)) : call.method === "POST";
    },
    requireWritable: (call, context) => requireWritable(context, call.service),
    prepare: (call, context, earlier) => dryRun(call, context, earlier?.basis).catch(rethrowRefusal),
    async commit(call, context, { proposal, approvedBy, recordIntent, ...commitment }) {
      const basis: Basis = commitment.basis;
      const resolved = await resolve(call, context, basis.now);
      return commitWrite(context, { id: proposal.id, approvedBy, resolved, basis, recordIntent });
    },
  },
});
