import type { Server } from "../scripts/harness/server.ts";
import type { Board } from "../src/modules/boards/contract/boards.ts";
import type { QueryResult } from "../src/modules/data/contract/data.ts";
import type { AuditEvent } from "../src/shared/audit.ts";
import { type Client, createClient } from "../src/shared/client.ts";
import type { JsonObject, Page } from "../src/shared/common.ts";
import type { StoredFile } from "../src/shared/files.ts";
import type { Cell } from "../src/shared/tables.ts";

/** A fresh tenant with the sample lab, and the ways in which a task sets it up and reads what became of it. */
export interface Team {
  client: Client;
  get<T>(path: string): Promise<T>;
  list<T>(path: string): Promise<T[]>;
  post<T>(path: string, body: JsonObject | string): Promise<T>;
  sql(sql: string): Promise<Cell[][]>;
  /** The audit payloads of the calls to one tool, sub-agents' included, oldest first. */
  callsOf(tool: string): Promise<JsonObject[]>;
  /** The text of the newest file whose path matches, or nothing. */
  fileText(path: RegExp): Promise<string>;
  /** The widgets of every board that was not there at the start. */
  newWidgets(): Promise<NonNullable<Board["board"]>["nodes"]>;
}

export async function newTeam({ url, operatorKey }: Server): Promise<Team> {
  const { api_key } = await createClient(url, operatorKey).json<{ api_key: string }>(
    "POST",
    "/operator/tenants",
    {
      body: { name: "Evaluation", credits: 100_000, sample_data: true, private_network: true },
    },
  );
  const client = createClient(url, api_key);
  const get = <T>(path: string): Promise<T> => client.json<T>("GET", path);
  const list = async <T>(path: string): Promise<T[]> => (await get<Page<T>>(path)).items;
  const post = <T>(path: string, body: JsonObject | string): Promise<T> =>
    client.json<T>("POST", path, { body: typeof body === "string" ? new Blob([body]) : body });
  const boardIds = async (): Promise<string[]> => (await list<{ id: string }>("/boards")).map(({ id }) => id);
  const boardsAtStart = await boardIds();
  return {
    client,
    get,
    list,
    post,
    sql: async (sql) => (await post<QueryResult>("/sql", { sql })).rows,
    async callsOf(tool) {
      const events = await list<AuditEvent>("/audit/events?event_type=tool_call&order=asc");
      return events.map(({ payload }) => payload).filter((payload) => payload.tool === tool);
    },
    async fileText(path) {
      const file = (await list<StoredFile>("/files")).find((each) => path.test(each.path));
      return file ? (await client.send("GET", `/files/${file.id}`)).text() : "";
    },
    async newWidgets() {
      const ids = (await boardIds()).filter((id) => !boardsAtStart.includes(id));
      const boards = await Promise.all(ids.map((id) => get<Board>(`/boards/${id}`)));
      return boards.flatMap(({ board }) => board.nodes);
    },
  };
}
