import { Option } from "commander";
import { oneOf, type PeriodOptions, withPeriod } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { printCsv } from "../../../cli/downloads.ts";
import { memberNames } from "../../../cli/lookup.ts";
import { formatFields, formatTable } from "../../../cli/terminal/table.ts";
import { decimal, dollars } from "../../../cli/terminal/values.ts";
import type { UsageSummary } from "../contract/usage.ts";

const GROUPS = ["day", "agent", "model", "member"] as const;

interface UsageOptions extends PeriodOptions {
  by?: (typeof GROUPS)[number];
  csv?: boolean;
}

type Sums = UsageSummary["total"];

const totalText = (total: Sums): string =>
  formatFields({
    "Model calls": decimal(total.calls),
    "Tokens in": decimal(total.input_tokens),
    "Tokens out": decimal(total.output_tokens),
    "Model cost": `$${decimal(total.cost_usd)}`,
    Credits: decimal(total.credits),
  });

const rowOf = (name: string, sums: Sums) => [
  name,
  sums.calls,
  sums.input_tokens,
  sums.output_tokens,
  dollars(sums.cost_usd),
  sums.credits,
];

async function showUsage(cli: Cli, { by, csv, ...period }: UsageOptions): Promise<void> {
  const client = cli.client();
  if (csv) return printCsv(cli, () => client.fetch("GET", "/usage/export", { query: period }));
  const summary = await client.request("GET", "/usage/summary", { query: period });
  if (!by) return cli.show(summary, totalText(summary.total));

  const groups = summary[`by_${by}`];
  const nameOf = by === "member" ? await memberNames(client) : (key: string) => key || "-";
  const rows = [...groups.map((group) => rowOf(nameOf(group.key), group)), rowOf("Total", summary.total)];
  cli.show(
    groups,
    formatTable([by.toUpperCase(), "CALLS", "TOKENS IN", "TOKENS OUT", "USD", "CREDITS"], rows),
  );
}

export function addUsageCommand(cli: Cli): void {
  withPeriod(cli.program.command("usage"))
    .description("show what model calls have cost")
    .option("--by <group>", `a row for each ${GROUPS.join(", ")}`, oneOf(GROUPS))
    .addOption(new Option("--csv", "print every call as CSV").conflicts("by"))
    .action((options: UsageOptions) => showUsage(cli, options));
}
