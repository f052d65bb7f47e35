import type { z } from "zod";
import type { AgentSummary } from "../shared/agents.ts";
import type { Approval } from "../shared/approvals.ts";
import type { Client } from "../shared/client.ts";
import { LIMITS } from "../shared/limits.ts";
import type { FormerMember, Member } from "../shared/members.ts";
import { hasLeft, markedName, type Teammate } from "../shared/people.ts";
import { Thread, type ThreadFilter } from "../shared/threads.ts";
import { CliError } from "./failure.ts";
import { expandId, pickOne, shortId } from "./ids.ts";
import { allItems } from "./pages.ts";

const ThreadSummary = Thread.pick({
  thread_id: true,
  user_id: true,
  shared: true,
  status: true,
  metadata: true,
  created_at: true,
  updated_at: true,
  snippet: true,
});
export type ThreadSummary = z.infer<typeof ThreadSummary>;

export async function recentThreads(
  client: Client,
  limit: number,
  filter?: Partial<ThreadFilter>,
): Promise<ThreadSummary[]> {
  const found = await client.request("POST", "/threads/search", {
    body: { limit, ...filter, sort_by: "updated_at", select: ThreadSummary.keyof().options },
  });
  // The contract cannot know which fields were selected, so it makes them all optional.
  return ThreadSummary.array().parse(found);
}

export async function findThread(client: Client, typedId: string): Promise<Thread> {
  const id = await expandId("thread", typedId, async () => {
    const lists = (["mine", "shared"] as const).map((scope) =>
      recentThreads(client, LIMITS.pageItems, { scope }),
    );
    return (await Promise.all(lists)).flat().map(({ thread_id }) => thread_id);
  });
  return client.request("GET", "/threads/{thread_id}", { params: { thread_id: id } });
}

export const listAgents = (client: Client): Promise<AgentSummary[]> => client.request("GET", "/agents");

export async function findAgent(client: Client, name: string): Promise<AgentSummary> {
  const agents = await listAgents(client);
  const agent = agents.find(({ id }) => id === name.toLowerCase());
  if (agent) return agent;
  const hint = `The agents are: ${agents.map(({ id }) => id).join(", ")}.`;
  throw new CliError("not_found", `There is no agent "${name}".`, hint);
}

export const listApprovals = (client: Client): Promise<Approval[]> => allItems(client, "/approvals");

export const listMembers = (client: Client): Promise<Member[]> => allItems(client, "/members");

export const listFormerMembers = (client: Client): Promise<FormerMember[]> =>
  allItems(client, "/members/former");

export const listTeammates = async (client: Client): Promise<Teammate[]> =>
  (await Promise.all([listMembers(client), listFormerMembers(client)])).flat();

export const pickMember = <T extends Teammate>(typed: string, among: T[]): T =>
  pickOne("member", typed, among, ({ user_id, email }) => [user_id, email]);

export const findMember = async (client: Client, typed: string): Promise<Member> =>
  pickMember(typed, await listMembers(client));

/** A tenant's first owner has no email address or name until they make an account, so their role stands in. */
export const memberName = (person: Teammate): string =>
  markedName(
    person,
    person.email ?? person.name ?? (hasLeft(person) ? shortId(person.user_id) : person.role),
  );

export type NameOf = (userId: string | null) => string;

/** Gives a function that names a user by their id, also after they have left. */
export async function memberNames(client: Client): Promise<NameOf> {
  const names = new Map((await listTeammates(client)).map((person) => [person.user_id, memberName(person)]));
  return (userId) => (userId ? (names.get(userId) ?? shortId(userId)) : "-");
}
