import { oneOf, wholeNumber } from "../../../../cli/arguments.ts";
import { openConversation } from "../../../../cli/chat/conversation.ts";
import { exitCodeOf } from "../../../../cli/chat/report.ts";
import { askQuestion } from "../../../../cli/chat/turn.ts";
import { type Cli, sessionOf } from "../../../../cli/cli.ts";
import { note, printJson } from "../../../../cli/terminal/output.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { WriteStatus } from "../../contract/plans.ts";
import { getPlan, planId, stopPlan } from "../change-log.ts";
import { reviewUndo, type UnlockOptions } from "../changes/undo.ts";
import { printEnding, resultOfPlan } from "./ending.ts";
import { readPlanFile } from "./file.ts";
import { followPlans, STOPPING } from "./follow.ts";
import { withHandles } from "./rows.ts";
import { type ShowOptions, showPlan } from "./show.ts";

async function propose(cli: Cli, path: string, { enableApiWrite }: UnlockOptions): Promise<void> {
  const file = await readPlanFile(path);
  const conversation = openConversation(cli, { enableApiWrite });
  const plan = await withHandles(conversation, path, file);
  process.exitCode = exitCodeOf(await askQuestion(conversation, `/plan ${JSON.stringify(plan)}`));
}

async function stop(cli: Cli, typed: string): Promise<void> {
  const session = sessionOf(cli);
  const plan = await stopPlan(session.client, await planId(session.client, typed));
  if (plan.status === "applying") note(STOPPING, "yellow");
  else if (plan.status !== "stopped")
    note(`The plan is ${plan.status}, so there was nothing to stop.`, "yellow");
  const { results } = await followPlans(session, [plan.id], Promise.resolve());
  const result = results[0] ?? resultOfPlan(plan);
  if (session.options.json) printJson(await getPlan(session.client, plan.id));
  else printEnding(result, session.options);
}

async function undo(cli: Cli, typed: string, { enableApiWrite }: UnlockOptions): Promise<void> {
  const client = cli.client();
  const proposal = await client.request("POST", "/plans/{plan_id}/undo", {
    params: { plan_id: await planId(client, typed) },
    body: { enable_api_write: enableApiWrite },
  });
  await reviewUndo(cli, proposal);
}

export function addPlanCommands(cli: Cli): void {
  // Before `plan`, so that a guess such as `plan show ID` is pointed here.
  const plans = cli.program.command("plans").description("show, stop or undo a plan of writes");
  const upToAll = wholeNumber(1, SERVICE_LIMITS.planWrites);

  plans
    .command("show <plan>")
    .description("print a plan's summary and its writes")
    .option("--search <text>", "only the writes with this in their target, URL or diff")
    .option(
      "--status <status>",
      `only those that are ${WriteStatus.options.join(", ")}`,
      oneOf(WriteStatus.options),
    )
    .option("-n, --limit <count>", "how many writes a page has", upToAll, 100)
    .option("--page <number>", "which page", upToAll, 1)
    .option("--full", "print each write's request and whole diff")
    .action((typed: string, options: ShowOptions) => showPlan(cli, typed, options));

  plans
    .command("stop <plan>")
    .description("stop a plan after the write that is under way")
    .action((typed: string) => stop(cli, typed));

  plans
    .command("undo <plan>")
    .description("propose a plan that takes back what this one applied")
    .option("--enable-api-write", "unlock writes for this undo (admins only)")
    .action((typed: string, options: UnlockOptions) => undo(cli, typed, options));

  cli.program
    .command("plan <file>")
    .description("propose the writes in a YAML or JSON file, for one review")
    .option("--enable-api-write", "unlock writes for this plan, which still needs approval (admins only)")
    .action((path: string, options: UnlockOptions) => propose(cli, path, options));
}
