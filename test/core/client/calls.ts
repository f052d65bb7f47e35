// Only type-checked, never run. Each wrong call must be refused, or its comment is itself an error.
import type { Client } from "../../../src/shared/client.ts";

export async function calls(client: Client, thread_id: string): Promise<string> {
  await client.request("GET", "/approvals", { query: { limit: 5 } });
  await client.request("POST", "/runs/wait", { body: { input: { messages: "hello" } } });
  const thread = await client.request("GET", "/threads/{thread_id}", { params: { thread_id } });

  // @ts-expect-error: no such path
  await client.request("GET", "/thread/{thread_id}", { params: { thread_id } });
  // @ts-expect-error: no such method on this path
  await client.request("PUT", "/approvals");
  // @ts-expect-error: a path that was filled in by hand
  await client.request("GET", `/threads/${thread_id}`);
  // @ts-expect-error: a missing parameter
  await client.request("GET", "/threads/{thread_id}");
  // @ts-expect-error: a misspelt query field
  await client.request("GET", "/approvals", { query: { limt: 5 } });
  // @ts-expect-error: a misspelt field in a module's body
  await client.request("POST", "/sql", { body: { query: "SELECT 1" } });
  // @ts-expect-error: a body of the wrong type
  await client.request("POST", "/threads/search", { body: { scope: "theirs" } });
  // @ts-expect-error: a body for a route that takes none
  await client.request("GET", "/approvals", { body: {} });
  // @ts-expect-error: no such field in the reply
  return thread.title;
}
