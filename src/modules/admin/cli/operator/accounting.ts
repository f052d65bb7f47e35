import { randomUUID } from "node:crypto";
import type { Command } from "commander";
import { creditChange, type PeriodOptions, withPeriod } from "../../../../cli/arguments.ts";
import type { Cli } from "../../../../cli/cli.ts";
import { printCsv } from "../../../../cli/downloads.ts";
import { CliError, toCliError } from "../../../../cli/failure.ts";
import { shortId } from "../../../../cli/ids.ts";
import { formatTable } from "../../../../cli/terminal/table.ts";
import { credits, dollars } from "../../../../cli/terminal/values.ts";
import { RequestError } from "../../../../shared/client.ts";
import type { StatementLine } from "../../contract/operator.ts";
import { findTenant, tenantName } from "./tenants.ts";

interface GrantOptions {
  reason?: string;
  idempotencyKey?: string;
}

async function grant(cli: Cli, typed: string, amount: number, options: GrantOptions): Promise<void> {
  const { reason, idempotencyKey = randomUUID() } = options;
  if (amount < 0 && !reason) throw new CliError("usage", "A negative grant needs --reason.");
  if (!/^[!-~]+$/.test(idempotencyKey))
    throw new CliError("usage", "An idempotency key is ASCII, with no spaces.");
  const client = cli.operator();
  const tenant = await findTenant(client, typed);
  const request = {
    params: { tenant_id: tenant.id },
    body: { amount, reason },
    headers: { "idempotency-key": idempotencyKey },
  };
  const reply = await client
    .request("POST", "/operator/tenants/{tenant_id}/credits", request)
    .catch((error: unknown) => {
      if (error instanceof RequestError && error.status >= 400 && error.status < 500) throw error;
      const { code, message } = toCliError(error);
      const hint = `The grant may have been made. To repeat it safely, add: --idempotency-key ${idempotencyKey}`;
      throw new CliError(code, message, hint);
    });
  cli.show(
    { tenant_id: tenant.id, ...reply, idempotency_key: idempotencyKey },
    `${tenantName(tenant)} now has ${credits(reply.balance)}.`,
  );
}

function statementTable(lines: StatementLine[]): string {
  if (lines.length === 0) return "No tenants.";
  const rows = lines.map((line) => [
    shortId(line.tenant_id),
    line.deleted ? `${line.name} (deleted)` : line.name,
    line.opening_balance,
    line.grants,
    line.spend,
    line.closing_balance,
    dollars(line.provider_cost_usd),
    line.loss_credits,
  ]);
  return formatTable(["TENANT", "NAME", "OPENING", "GRANTS", "SPEND", "CLOSING", "COST USD", "LOSS"], rows);
}

export function addAccountingCommands(cli: Cli, operator: Command): void {
  operator
    .command("grant <tenant>")
    .description("give credits, or take some back")
    .argument("<credits>", "how many; negative for a correction", creditChange)
    .option("--reason <text>", "shown to the tenant; needed for a negative grant")
    .option("--idempotency-key <key>", "a grant that repeats this key is not made again (default: a new one)")
    .action((typed: string, amount: number, options: GrantOptions) => grant(cli, typed, amount, options));

  withPeriod(operator.command("statement"))
    .description("show each tenant's balances, grants and spend in a period")
    .option("--csv", "print CSV")
    .action(async ({ csv, ...period }: PeriodOptions & { csv?: boolean }) => {
      const client = cli.operator();
      if (csv)
        return printCsv(cli, () => client.fetch("GET", "/operator/statement/export", { query: period }));
      const { items } = await client.request("GET", "/operator/statement", {
        query: period,
      });
      cli.show(items, statementTable(items));
    });
}
