import type { Command } from "commander";
import { isEmptyObject, toSnakeCaseKeys } from "es-toolkit";
import { creditAmount, onOrOff, wholeNumber } from "../../../../cli/arguments.ts";
import type { Cli } from "../../../../cli/cli.ts";
import { isWholeId, pickOne, shortId } from "../../../../cli/ids.ts";
import { allItems } from "../../../../cli/pages.ts";
import { note } from "../../../../cli/terminal/output.ts";
import { formatTable } from "../../../../cli/terminal/table.ts";
import { formatSettings } from "../../../../cli/terminal/values.ts";
import type { Client } from "../../../../shared/client.ts";
import { type TenantChanges, TenantLimits, type TenantStatus } from "../../../../shared/operator.ts";
import { withMarks } from "../../../../shared/people.ts";

const PRIVATE_NETWORK = "its admins may register private and loopback addresses";

/** A whole id is fetched directly, since listing the tenants makes the server ask each one for its name. */
export async function findTenant(client: Client, typed: string): Promise<TenantStatus> {
  if (isWholeId(typed))
    return client.request("GET", "/operator/tenants/{tenant_id}", { params: { tenant_id: typed } });
  return pickOne("tenant", typed, await allItems(client, "/operator/tenants"), ({ id, name }) => [id, name]);
}

export const tenantName = ({ id, name }: TenantStatus): string => `"${name}" (${shortId(id)})`;

function tenantTable(tenants: TenantStatus[]): string {
  if (tenants.length === 0) return "No tenants.";
  const rows = tenants.map(({ id, name, suspended, balance, byok, members, owners, unverified_owners }) => [
    shortId(id),
    name,
    suspended ? "suspended" : "active",
    balance,
    byok ? "own" : "platform",
    members,
    owners.map((email) => withMarks(email, [unverified_owners.includes(email) && "unverified"])).join(", ") ||
      "-",
  ]);
  return formatTable(["TENANT", "NAME", "STATUS", "CREDITS", "MODEL", "MEMBERS", "OWNERS"], rows);
}

export function addTenancyCommands(cli: Cli, operator: Command): void {
  const change = ({ id }: TenantStatus, body: TenantChanges): Promise<TenantStatus> =>
    cli.operator().request("PATCH", "/operator/tenants/{tenant_id}", { params: { tenant_id: id }, body });

  async function setSuspended(typed: string, suspended: boolean): Promise<void> {
    const tenant = await change(await findTenant(cli.operator(), typed), { suspended });
    cli.show(tenant, `${tenantName(tenant)} is ${suspended ? "suspended" : "active"}.`);
  }

  operator
    .command("tenants")
    .description("list the tenants")
    .action(async () => {
      const tenants = await allItems(cli.operator(), "/operator/tenants");
      cli.show(tenants, tenantTable(tenants));
    });

  operator
    .command("create <name>")
    .description("make a tenant, and print its owner's key and sign-in link")
    .option("--credits <amount>", "its starting credits", creditAmount)
    .option("--sample-data", "load the sample lab")
    .option("--private-network", PRIVATE_NETWORK)
    .action(
      async (name: string, options: { credits?: number; sampleData?: boolean; privateNetwork?: boolean }) => {
        const body = { name, ...toSnakeCaseKeys(options) };
        const made = await cli.operator().request("POST", "/operator/tenants", { body });
        // Not a table, which would cut these to fit a terminal.
        cli.show(made, `Tenant   ${made.id}\nAPI key  ${made.api_key}\nSign in  ${made.sign_in_url}`);
        note("Pass these to the owner now: the key is not shown again, and the link works once.");
      },
    );

  operator
    .command("suspend <tenant>")
    .description("stop a tenant's use of the service, and keep its data")
    .action((typed: string) => setSuspended(typed, true));

  operator
    .command("restore <tenant>")
    .description("end a suspension")
    .action((typed: string) => setSuspended(typed, false));

  const limits = operator
    .command("limits <tenant>")
    .description("show a tenant's limits, or change those given");
  for (const [name, { description, maxValue }] of Object.entries(TenantLimits.shape)) {
    const words = [name.replaceAll("_", " "), description?.replace(/^A/, "a")].filter(Boolean).join(" ");
    limits.option(
      `--${name.replaceAll("_", "-")} <count>`,
      `the most ${words}`,
      wholeNumber(0, Number(maxValue)),
    );
  }
  limits
    .option("--private-network <on|off>", PRIVATE_NETWORK, onOrOff)
    .action(async (typed: string, options: { privateNetwork?: boolean }) => {
      const { privateNetwork, ...counts } = options;
      const found = await findTenant(cli.operator(), typed);
      const tenant = isEmptyObject(options)
        ? found
        : await change(found, { private_network: privateNetwork, limits: toSnakeCaseKeys(counts) });
      cli.show(tenant, formatSettings({ ...tenant.limits, private_network: tenant.private_network }));
    });
}
