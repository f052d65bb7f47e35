import type { Actor } from "../platform/actor.ts";
import { connectorLink } from "../platform/connector.ts";
import { tenantDatabase } from "../platform/database.ts";
import type { Env } from "../platform/env.ts";
import { type Item, tenantFiles } from "../platform/files.ts";
import { outbound } from "../platform/outbound.ts";
import { userResults } from "../platform/results.ts";
import { seal, unseal } from "../platform/sealing.ts";
import { outboundExchange } from "../platform/sockets.ts";
import { webOf } from "../platform/web.ts";
import type { Workspace } from "../platform/workspace.ts";
import { commitWithEvents } from "./commit.ts";
import { formerMembersOf } from "./memberships.ts";
import { probeModel } from "./model-probe.ts";
import { tenantStub } from "./object.ts";
import { auditRecord } from "./records.ts";

/** `beforeSaving` may throw, to keep anything more from being put in the bucket. */
export function workspaceOf(env: Env, actor: Actor, threadId?: string, beforeSaving?: () => void): Workspace {
  const files = tenantFiles(env.FILES, actor.tenantId, beforeSaving);
  const tenant = () => tenantStub(env, actor.tenantId);
  async function mayRead(item: Item): Promise<boolean> {
    if (item.ownerId === actor.userId) return true;
    await tenant().indexThreads();
    return tenant().isSharedWith(actor.userId, item);
  }
  return {
    actor,
    threadId,
    sharerOf: (id) => tenant().sharerOf(id),
    mayRead,
    db: tenantDatabase(env, actor.tenantId),
    files,
    results: userResults(files, { userId: actor.userId, threadId }, mayRead),
    sandbox: env.SQL_SANDBOX,
    packages: {
      list: () => tenant().listPackages(),
      find: (name) => tenant().findPackage(name),
      save: (...saved) => tenant().savePackage(actor, ...saved),
    },
    code: env.CODE_SANDBOX,
    web: webOf(env),
    team: {
      members: () => tenant().listMembers(),
      formerMembers: () => formerMembersOf(env, actor.tenantId),
      balance: () => tenant().balance(),
      quotas: () => tenant().quotas(),
      hasOwnKey: async () => (await tenant().readProfile()).provider !== null,
      probeModel: () => probeModel(env, actor),
      refreshNames: () => tenant().refreshNames(),
      rebuildTables: () => tenant().rebuildTables(actor),
      flushRecords: () => tenant().flush(),
    },
    permissions: () => tenant().permissionsOf(actor),
    async outbound(credential, connector) {
      const { privateNetwork } = await tenant().permissionsOf(actor);
      const via = connector ? connectorLink(env, actor.tenantId, connector) : undefined;
      return outbound(env, { privateNetwork, credential, via });
    },
    async outboundExchange(secret, exchange) {
      const { privateNetwork } = await tenant().permissionsOf(actor);
      return outboundExchange(env, { tenantId: actor.tenantId, privateNetwork }, secret, exchange);
    },
    seal: (text) => seal(env, actor.tenantId, text),
    unseal: (sealed) => unseal(env, actor.tenantId, sealed),
    connector: (connector) => connectorLink(env, actor.tenantId, connector),
    commit: ({ type, payload }, ...statements) =>
      commitWithEvents(
        env,
        [{ tenantId: actor.tenantId, record: auditRecord({ ...actor, threadId }, type, payload) }],
        statements,
      ),
    spendQuota: (name) => tenant().spendQuota(name),
  };
}
