import { oneOf, type PeriodOptions, wholeNumber, withPeriod } from "../../../../cli/arguments.ts";
import type { Cli } from "../../../../cli/cli.ts";
import { CliError } from "../../../../cli/failure.ts";
import { followUp } from "../../../../cli/invocation.ts";
import { listTeammates, memberNames, pickMember } from "../../../../cli/lookup.ts";
import { note } from "../../../../cli/terminal/output.ts";
import { RequestError } from "../../../../shared/client.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { ChangeQuery } from "../../contract/change-routes.ts";
import { changeId, getPlan, latestChanges, planId } from "../change-log.ts";
import { changeTable, changeText } from "./text.ts";
import { reviewUndo, type UnlockOptions } from "./undo.ts";

const STATUSES = ChangeQuery.shape.status.unwrap().options;

interface ListOptions extends PeriodOptions, Pick<ChangeQuery, "service" | "status" | "limit"> {
  search?: string;
  askedBy?: string;
  plan?: string;
  each?: boolean;
}

async function list(cli: Cli, { limit, search, askedBy, plan, each, ...filter }: ListOptions): Promise<void> {
  const client = cli.client();
  const found = await latestChanges(client, limit, {
    ...filter,
    q: search,
    requested_by: askedBy && pickMember(askedBy, await listTeammates(client)).user_id,
    plan_id: plan && (await planId(client, plan)),
    group: each || plan ? undefined : "plan",
  });
  cli.show(found, changeTable(found, await memberNames(client)));
  if (found.some((change) => change.plan))
    note(`For a plan's writes: ${followUp(cli.options(), "plans", "show", "ID")}`);
}

/** The list has plans among the changes, so a plan's id is pointed to the command that takes it. */
async function withChange<T>(
  cli: Cli,
  verb: string,
  typed: string,
  use: (id: string) => Promise<T>,
): Promise<T> {
  const client = cli.client();
  try {
    return await use(await changeId(client, typed));
  } catch (error) {
    if (!(error instanceof CliError || error instanceof RequestError) || error.code !== "not_found")
      throw error;
    const { id } = await planId(client, typed)
      .then((found) => getPlan(client, found))
      .catch(() => Promise.reject(error));
    throw new CliError(
      "usage",
      `${typed} is a plan.`,
      `Did you mean: ${followUp(cli.options(), "plans", verb, id)}`,
    );
  }
}

export function addChangeCommands(cli: Cli): void {
  const changes = cli.program.command("changes").description("list, show or undo the writes to services");

  withPeriod(changes.command("list"))
    .description("list the writes, latest first, with one row for each plan")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.pageItems), 20)
    .option("--service <name>", "only those to this service")
    .option("--status <status>", `only those that are ${STATUSES.join(", ")}`, oneOf(STATUSES))
    .option("--asked-by <member>", "only those that this member asked for")
    .option("--search <text>", "only those with this in the target, the URL or the plan's title")
    .option("--plan <plan>", "only the writes of this plan")
    .option("--each", "give each write of a plan its own row")
    .action((options: ListOptions) => list(cli, options));

  changes
    .command("show <change>")
    .description("print a write, with each field before and after")
    .action(async (typed: string) => {
      const client = cli.client();
      const change = await withChange(cli, "show", typed, (change_id) =>
        client.request("GET", "/changes/{change_id}", { params: { change_id } }),
      );
      cli.show(change, changeText(change, await memberNames(client)));
    });

  changes
    .command("undo <change>")
    .description("propose the inverse request, which needs approval like any write")
    .option("--enable-api-write", "unlock writes for this undo (admins only)")
    .action(async (typed: string, { enableApiWrite }: UnlockOptions) => {
      const body = { enable_api_write: enableApiWrite };
      const proposal = await withChange(cli, "undo", typed, (change_id) =>
        cli.client().request("POST", "/changes/{change_id}/undo", { params: { change_id }, body }),
      );
      await reviewUndo(cli, proposal);
    });
}
