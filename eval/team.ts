import type { Server } from "../scripts/harness/server.ts";
import type { Board } from "../src/modules/boards/contract/boards.ts";
import { type Client, createClient } from "../src/shared/client.ts";
import type { JsonObject } from "../src/shared/common.ts";
import type { Cell } from "../src/shared/tables.ts";

/** A fresh tenant with the sample lab, and the ways in which a task sets it up and reads what became of it. */
export interface Team {
  client: Client;
  /** These stop the programs that a task has started. */
  cleanups: (() => unknown)[];
  sql(sql: string): Promise<Cell[][]>;
  /** The audit payloads of the calls to one tool, sub-agents' included, oldest first. */
  callsOf(tool: string): Promise<JsonObject[]>;
  /** The text of the newest file whose path matches, or nothing. */
  fileText(path: RegExp): Promise<string>;
  /** The widgets of every board that was not there at the start. */
  newWidgets(): Promise<NonNullable<Board["board"]>["nodes"]>;
}

export async function newTeam({ url, operatorKey }: Server): Promise<Team> {
  const { api_key } = await createClient(url, operatorKey).request("POST", "/operator/tenants", {
    body: { name: "Evaluation", credits: 100_000, sample_data: true, private_network: true },
  });
  const client = createClient(url, api_key);

  const boardIds = async (): Promise<string[]> =>
    (await client.request("GET", "/boards")).items.map(({ id }) => id);
  const boardsAtStart = await boardIds();
  return {
    client,
    cleanups: [],

    sql: async (sql) => (await client.request("POST", "/sql", { body: { sql } })).rows,
    async callsOf(tool) {
      const { items } = await client.request("GET", "/audit/events", {
        query: { event_type: ["tool_call"], order: "asc" },
      });
      return items.map(({ payload }) => payload).filter((payload) => payload.tool === tool);
    },
    async fileText(path) {
      const file = (await client.request("GET", "/files")).items.find((each) => path.test(each.path));
      return file
        ? (await client.fetch("GET", "/files/{file_id}", { params: { file_id: file.id } })).text()
        : "";
    },
    async newWidgets() {
      const ids = (await boardIds()).filter((id) => !boardsAtStart.includes(id));
      const boards = await Promise.all(
        ids.map((id) => client.request("GET", "/boards/{board_id}", { params: { board_id: id } })),
      );
      return boards.flatMap((found) => found?.board.nodes ?? []);
    },
  };
}
