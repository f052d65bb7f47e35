import { wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { formatFields, formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import { credits } from "../../../cli/terminal/values.ts";
import { RequestError } from "../../../shared/client.ts";
import { LIMITS } from "../../../shared/limits.ts";

/** A suspended team may read its balance, and nothing else here. */
function unlessSuspended(error: unknown): undefined {
  if (!(error instanceof RequestError && error.code === "tenant_suspended")) throw error;
}

async function showCredits(cli: Cli): Promise<void> {
  const client = cli.client();
  const [{ balance, held }, quotas, topUp] = await Promise.all([
    client.request("GET", "/credits"),
    allItems(client, "/quotas").catch(unlessSuspended),
    client.request("GET", "/credits/top-up").catch(unlessSuspended),
  ]);
  const top_up_url = topUp?.url ?? null;
  const summary = formatFields({
    Balance: credits(balance),
    Held: credits(held),
    ...(top_up_url && { "Top up": top_up_url }),
  });
  const rows = quotas?.map(({ name, used, limit }) => [name, used, limit]);
  const table = rows ? `\n\n${formatTable(["DAILY QUOTA", "USED", "LIMIT"], rows)}` : "";
  cli.show({ balance, held, quotas: quotas ?? [], top_up_url }, summary + table);
  if (!quotas) note("The team is suspended.", "yellow");
}

export function addCreditCommands(cli: Cli): void {
  cli.program
    .command("credits")
    .description("show the balance, today's quotas and where to top up")
    .action(() => showCredits(cli))
    .command("grants")
    .description("list the operator's grants, newest first")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.pageItems), 20)
    .action(async (query: { limit: number }) => {
      const { items } = await cli.client().request("GET", "/credits/grants", { query });
      const rows = items.map(({ timestamp, amount, reason }) => [localTime(timestamp), amount, reason ?? ""]);
      cli.show(items, rows.length > 0 ? formatTable(["TIME", "CREDITS", "REASON"], rows) : "No grants.");
    });
}
