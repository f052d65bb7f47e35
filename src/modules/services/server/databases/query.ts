import { untilAborted } from "../../../../core/platform/abort.ts";
import { type ConnectorLink, repeatingAfterRestart } from "../../../../core/platform/connector.ts";
import { parseJsonObject } from "../../../../core/platform/json.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { QueryJob } from "../../../../shared/connector-link.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { hideInData } from "../../../../shared/secrets/index.ts";
import {
  type DatabaseRows,
  databaseAddress,
  QueryAnswer,
  type QueryParams,
} from "../../contract/databases.ts";
import { runOnDatabase } from "../../shared/databases/run.ts";
import type { ServiceRow } from "../postgres-schema.ts";

async function runVia(
  link: ConnectorLink,
  job: QueryJob,
  signal: AbortSignal | undefined,
): Promise<DatabaseRows> {
  const answered = repeatingAfterRestart(() => link.perform(job));
  const { body } = await (signal ? untilAborted(answered, signal) : answered);
  const answer = QueryAnswer.safeParse(parseJsonObject(new TextDecoder().decode(body))).data;
  if (!answer) throw new ApiError("service_error", "The connector's answer was not understood.");
  if ("error" in answer) throw new ApiError(answer.error, answer.message);
  return answer;
}

/** One query with the service's credentials, for any caller. */
export function askDatabase(
  workspace: Workspace,
  { url, secret, connector }: ServiceRow,
  sql: string,
  signal?: AbortSignal,
  params?: QueryParams,
): Promise<DatabaseRows> {
  return workspace.outboundExchange(secret, async (dial, password) => {
    const result = connector
      ? await runVia(workspace.connector(connector), { type: "query", url, password, sql, params }, signal)
      : await runOnDatabase(dial, { ...databaseAddress(url), password }, sql, signal, params);
    // Secrets are found by their columns' names, so this comes before any name is changed.
    return hideInData(result);
  });
}
