import { wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { pickOne, shortId } from "../../../cli/ids.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import type { Trigger } from "../contract/webhooks.ts";
import { lastRunText } from "./schedule.ts";

export function addTriggerCommands(cli: Cli): void {
  const trigger = cli.program
    .command("trigger")
    .description("let another system start a run, such as on an alert");
  const list = (): Promise<Trigger[]> => allItems(cli.client(), "/triggers");

  trigger
    .command("add <name> <prompt...>")
    .description("add an inbound webhook, and print its token")
    .option("--agent <id>", "who answers", "core")
    .option("--runs-per-hour <count>", "the most that it may start", wholeNumber(1, 10_000), 60)
    .action(async (name: string, words: string[], options: { agent: string; runsPerHour: number }) => {
      const body = {
        name,
        prompt: words.join(" "),
        assistant_id: options.agent,
        runs_per_hour: options.runsPerHour,
      };
      const created = await cli.client().request("POST", "/triggers", { body });
      note(`POST payloads to ${created.url} with this as the bearer token. It is shown only once.`);
      cli.show(created, created.token);
    });

  trigger
    .command("list")
    .description("list your triggers or, as an admin, everyone's")
    .action(async () => {
      const triggers = await list();
      const rows = triggers.map((each) => [
        shortId(each.id),
        each.name,
        each.assistant_id,
        lastRunText(each.last_run),
      ]);
      cli.show(
        triggers,
        rows.length > 0 ? formatTable(["TRIGGER", "NAME", "AGENT", "LAST"], rows) : "No triggers.",
      );
    });

  trigger
    .command("remove <trigger>")
    .description("delete one, by its id or name; its token stops working")
    .action(async (typed: string) => {
      const { id, name } = pickOne("trigger", typed, await list(), (each) => [each.id, each.name]);
      await cli.client().request("DELETE", "/triggers/{trigger_id}", { params: { trigger_id: id } });
      cli.show({ deleted: id }, `Deleted "${name}".`);
    });
}
