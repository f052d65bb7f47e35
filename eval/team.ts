import type { Server } from "../scripts/harness/server.ts";
import type { TimeRange, Widget } from "../src/modules/boards/contract/boards.ts";
import { type Client, createClient } from "../src/shared/client.ts";
import type { JsonObject } from "../src/shared/common.ts";
import { textOf } from "../src/shared/messages.ts";
import type { Cell, Rows } from "../src/shared/tables.ts";

/** What the user said, and what the agent answered. */
export type Turn = [question: string, answer: string];

/** A fresh tenant with the sample lab, and the ways in which a task sets it up and reads what became of it. */
export interface Team {
  client: Client;
  /** These stop the programs that a task has started. */
  cleanups: (() => unknown)[];
  /** How many tables it had at the start. */
  sampleTables: number;
  allowWrites(): Promise<unknown>;
  addTable(name: string, csv: string): Promise<unknown>;
  /** Stores a thread with these turns, and gives its id. */
  addThread(turns?: Turn[]): Promise<string>;
  /** Runs a slash command, which needs no model, and gives what its tool returned. */
  command(text: string): Promise<string>;
  /** The devices in the service sample-inventory. */
  inventory(): Promise<JsonObject[]>;
  sql(sql: string): Promise<Cell[][]>;
  /** The audit payloads of the calls to one tool, sub-agents' included, oldest first. */
  callsOf(tool: string): Promise<JsonObject[]>;
  /** The text of the newest file whose path matches, or nothing. */
  fileText(path: RegExp): Promise<string>;
  /** The widgets of every board that was not there at the start, with the rows that each shows and its board's range. */
  newWidgets(): Promise<(Widget & Pick<Rows, "columns" | "rows"> & { range: TimeRange | undefined })[]>;
}

export async function newTeam({ url, operatorKey }: Server): Promise<Team> {
  const { api_key } = await createClient(url, operatorKey).request("POST", "/operator/tenants", {
    body: { name: "Evaluation", credits: 100_000, sample_data: true, private_network: true },
  });
  const client = createClient(url, api_key);

  const boardIds = async (): Promise<string[]> =>
    (await client.request("GET", "/boards")).items.map(({ id }) => id);
  const boardsAtStart = await boardIds();

  async function command(content: string): Promise<string> {
    const { messages } = await client.request("POST", "/runs/wait", {
      body: { assistant_id: "infra", input: { messages: [{ role: "user", content }] } },
    });
    return textOf(messages?.findLast(({ type }) => type === "tool")?.content ?? "");
  }

  async function widgetsOf(board_id: string): ReturnType<Team["newWidgets"]> {
    const params = { board_id };
    const found = await client.request("GET", "/boards/{board_id}", { params });
    const { widgets, sources } = await client.request("POST", "/boards/{board_id}/data", {
      params,
      body: {},
    });
    return (found?.board.nodes ?? []).map((widget) => {
      const source = sources[widgets[widget.id] ?? -1];
      const { columns = [], rows = [] } = source && "rows" in source ? source : {};
      return { ...widget, columns, rows, range: found?.board.meta.time_range };
    });
  }

  return {
    client,
    cleanups: [],
    sampleTables: (await client.request("GET", "/tables")).items.length,

    allowWrites: () => client.request("PATCH", "/settings", { body: { enable_api_write: true } }),
    addTable: (name, csv) =>
      client.request("POST", "/tables", { query: { name, filename: "table.csv" }, body: new Blob([csv]) }),
    async addThread(turns = []) {
      const messages = turns.flatMap(([question, answer]) => [
        { role: "user" as const, content: question },
        { role: "assistant" as const, content: answer },
      ]);
      const supersteps = [{ updates: [{ values: { messages } }] }];
      return (await client.request("POST", "/threads", { body: turns.length > 0 ? { supersteps } : {} }))
        .thread_id;
    },
    command,
    inventory: async () => JSON.parse(await command("/api sample-inventory /devices")).data,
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
      return (await Promise.all(ids.map(widgetsOf))).flat();
    },
  };
}
