import { oneOf } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { pickOne, shortId } from "../../../cli/ids.ts";
import { allItems } from "../../../cli/pages.ts";
import { note } from "../../../cli/terminal/output.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import { WebhookEvent } from "../../../shared/run-notice.ts";
import { type Webhook, WebhookScope } from "../contract/webhooks.ts";

export function addWebhookCommands(cli: Cli): void {
  const webhook = cli.program
    .command("webhook")
    .description("tell another system when a run ends or needs approval");
  const list = (): Promise<Webhook[]> => allItems(cli.client(), "/webhooks");
  const paramsOf = async (typed: string): Promise<{ webhook_id: string }> => ({
    webhook_id: pickOne("webhook", typed, await list(), ({ id, url }) => [id, url]).id,
  });

  webhook
    .command("add <address>")
    .description("add one, and print the secret that signs its deliveries")
    .option("--event <event>", "only run.ended, or only approval.requested", oneOf(WebhookEvent.options))
    .option("--runs <which>", "all, unattended or named", oneOf(WebhookScope.options), "all")
    .action(async (url: string, { event, runs }: { event?: WebhookEvent; runs: Webhook["runs"] }) => {
      const body = { url, runs, events: event && [event] };
      const created = await cli.client().request("POST", "/webhooks", { body });
      note(`Added webhook ${shortId(created.id)}. Its secret is shown only once.`);
      cli.show(created, created.secret);
    });

  webhook
    .command("list")
    .description("list the webhooks")
    .action(async () => {
      const webhooks = await list();
      const rows = webhooks.map(({ id, url, events, runs }) => [shortId(id), events.join(", "), runs, url]);
      cli.show(
        webhooks,
        rows.length > 0 ? formatTable(["WEBHOOK", "EVENTS", "RUNS", "ADDRESS"], rows) : "No webhooks.",
      );
    });

  webhook
    .command("ping <webhook>")
    .description("send a test delivery")
    .action(async (typed: string) => {
      const queued = await cli
        .client()
        .request("POST", "/webhooks/{webhook_id}/ping", { params: await paramsOf(typed) });
      cli.show(queued, "Queued. `webhook deliveries` shows how it went.");
    });

  webhook
    .command("deliveries <webhook>")
    .description("list its newest deliveries")
    .action(async (typed: string) => {
      const { items } = await cli
        .client()
        .request("GET", "/webhooks/{webhook_id}/deliveries", { params: await paramsOf(typed) });
      const rows = items.map((each) => [
        localTime(each.created_at),
        each.type,
        each.state,
        each.attempts,
        each.outcome ?? "",
      ]);
      cli.show(
        items,
        rows.length > 0 ? formatTable(["TIME", "EVENT", "STATE", "ATTEMPTS", "OUTCOME"], rows) : "None yet.",
      );
    });

  webhook
    .command("remove <webhook>")
    .description("delete one, by its id or address")
    .action(async (typed: string) => {
      await cli.client().request("DELETE", "/webhooks/{webhook_id}", { params: await paramsOf(typed) });
      cli.show({ deleted: typed }, "Deleted.");
    });
}
