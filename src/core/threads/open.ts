import type { Assistant } from "../../shared/agents.ts";
import { unknownAgent } from "../engine/agents.ts";
import { findAgentAssistant } from "../protocol/assistants.ts";
import type { Member } from "../tenants/member.ts";
import type { ThreadAddress, ThreadEntry } from "../tenants/thread-index.ts";
import type { Decider } from "./approvals.ts";
import type { MessageRow, Outline } from "./copy.ts";
import type { ProposalState } from "./inbox.ts";
import type { ThreadStub } from "./object.ts";
import { threadStub } from "./stub.ts";

export interface OpenThread {
  entry: ThreadEntry;
  address: ThreadAddress;
  object: ThreadStub;
}

export function threadOf({ env, actor }: Member, entry: ThreadEntry): OpenThread {
  const address = { tenantId: actor.tenantId, threadId: entry.id, incarnation: entry.incarnation };
  return { entry, address, object: threadStub(env, address) };
}

type ThreadContext = Member & { params: { thread_id: string } };

// The index decides who may use a thread, so no other thread's object is ever woken.

export async function openOwnThread(c: ThreadContext): Promise<OpenThread> {
  return threadOf(c, await c.tenant.getThread(c.actor, c.params.thread_id));
}

/** For reading: the caller's own thread, or a shared one. */
export async function openThread(c: ThreadContext): Promise<OpenThread> {
  return threadOf(c, await c.tenant.readableThread(c.actor, c.params.thread_id));
}

export async function requireAssistant({ catalog, tenant }: Member, nameOrId: string): Promise<Assistant> {
  const assistant =
    findAgentAssistant(catalog, nameOrId) ?? (await tenant.findAssistant(nameOrId.toLowerCase()));
  if (!assistant) throw unknownAgent(catalog, nameOrId);
  return assistant;
}

export const jsonStream = (body: ReadableStream, headers: Record<string, string> = {}): Response =>
  new Response(body, {
    headers: { "content-type": "application/json", "cache-control": "no-transform", ...headers },
  });

/** Every message that an outline covers, in pages that can cross RPC. */
export async function* messagePages(
  object: ThreadStub,
  { lastMessage }: Outline,
): AsyncGenerator<MessageRow[]> {
  for (let after = 0; after < lastMessage; ) {
    const rows = await object.messagePage(after, lastMessage);
    yield rows;
    after = rows.at(-1)?.seq ?? lastMessage;
  }
}

export const deciderOf = ({ actor, profile }: Member): Decider => ({
  actor,
  secondApprover: profile.settings.second_approver,
});

/** Whether a proposal still waits, or is being carried out. Any member may know, whoever's thread it is in. */
export async function stateOfProposal(
  c: Member,
  threadId: string | null,
  proposalId: string,
): Promise<ProposalState> {
  const entry = threadId && (await c.tenant.findThread(threadId));
  return entry ? threadOf(c, entry).object.proposalState(proposalId) : { state: "closed" };
}
