import { defineTool, type ToolContext } from "../../../core/engine/tool.ts";
import { ApiError } from "../../../shared/errors.ts";
import { requireHttp } from "./address.ts";
import { ApiCall } from "./api-call.ts";
import { onlyReads } from "./classify.ts";
import { connect } from "./connection.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import { readService } from "./reading/read.ts";
import { findService, requireService } from "./registry/store.ts";
import { type ResolvedCall, resolveCall } from "./resolve.ts";
import { changedSince } from "./writing/change-log.ts";
import { commitWrite } from "./writing/commit.ts";
import { type Basis, dryRun } from "./writing/dry-run.ts";

const resolve = async (call: ApiCall, context: ToolContext, now?: number): Promise<ResolvedCall> =>
  resolveCall(context, await requireService(context, call.service), call, now);

function requireWritable({ name, readonly }: ServiceRow): void {
  if (readonly)
    throw new ApiError(
      "forbidden",
      `The service ${name} is read-only. An admin can allow writes to it on the Services page.`,
    );
}

export const apiRequest = defineTool({
  name: "api_request",
  description:
    "Call a registered service. A read returns its first rows, a result_id for all of them, and whether the list is complete. A write is checked and shown to a person as a diff, and is sent only if they approve.",
  schema: ApiCall,
  effect: "read",
  takesSecrets: true,
  async run(call, context) {
    return readService(context, await resolve(call, context), call.page_size ?? 0, context.signal);
  },
  external: {
    async isWrite(call, context) {
      const service = await findService(context, call.service);
      // Before the locks, whose refusal would suggest that unlocking helps.
      if (service) requireHttp(service);
      if (["PUT", "PATCH", "DELETE"].includes(call.method)) return true;
      return service ? !onlyReads(await resolveCall(context, service, call)) : call.method === "POST";
    },
    requireWritable: async (call, context) => requireWritable(await requireService(context, call.service)),
    async prepare(call, context, earlier) {
      const resolved = await resolve(call, context);
      const { changes, ...prepared } = await dryRun(
        await connect(context, resolved.service, context.signal),
        resolved,
        earlier?.basis as Basis | undefined,
      );
      const overwritten = await changedSince(context, call, changes);
      if (overwritten.length > 0)
        prepared.proposal.unchecked.push(
          `This undoes an earlier change, and also whatever has changed ${overwritten.join(", ")} since.`,
        );
      return prepared;
    },
    commit: async (call, context, commitment) =>
      commitWrite(context, call, await resolve(call, context, (commitment.basis as Basis).now), commitment),
  },
});
