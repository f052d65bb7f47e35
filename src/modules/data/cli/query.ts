// Runs a statement on what the options name: the team's tables, with local files beside them, or a database.
import { basename, parse } from "node:path";
import type { Command } from "commander";
import { CliError } from "../../../cli/failure.ts";
import { sendFile } from "../../../cli/files/upload.ts";
import { note } from "../../../cli/terminal/output.ts";
import { type Client, RequestError } from "../../../shared/client.ts";
import { Id } from "../../../shared/common.ts";
import type { QueryResult } from "../contract/data.ts";

export interface Sources {
  service?: string;
  input?: string[];
}

export const withSources = (command: Command): Command =>
  command
    .option("--service <name>", "run the query on this registered database")
    .option(
      "--input <name=file>",
      "offer a file, or a result's id, as a table; may be repeated",
      (given, earlier: string[] = []) => [...earlier, given],
    );

async function idOf(client: Client, source: string): Promise<string> {
  if (Id.safeParse(source).success) return source;
  const query = { filename: basename(source) };
  const rows = await sendFile(source, (body) => client.request("POST", "/results", { query, body })).catch(
    (error: unknown) => {
      if (!(error instanceof RequestError) || error.code !== "invalid_request") throw error;
      throw new CliError(error.code, `${source}: ${error.message}`, "An option goes with data import.");
    },
  );
  for (const remark of rows.notes) note(`${source}: ${remark}`);
  return rows.result_id;
}

export async function query(
  client: Client,
  sql: string,
  { service, input = [] }: Sources,
): Promise<QueryResult> {
  const inputs: [string, string][] = [];
  for (const given of input) {
    const [, name = parse(given).name, source = given] = /^([^=/\\]+)=(.+)$/.exec(given) ?? [];
    inputs.push([name, await idOf(client, source)]);
  }
  return client.request("POST", "/sql", { body: { sql, service, inputs: Object.fromEntries(inputs) } });
}
