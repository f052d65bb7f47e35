import type { Command } from "commander";
import { isEmptyObject, toSnakeCaseKeys } from "es-toolkit";
import { creditAmount, onOrOff } from "../../../../cli/arguments.ts";
import type { Cli } from "../../../../cli/cli.ts";
import { EXIT } from "../../../../cli/failure.ts";
import { note, printError } from "../../../../cli/terminal/output.ts";
import { localTime } from "../../../../cli/terminal/time.ts";
import { formatSettings } from "../../../../cli/terminal/values.ts";
import { plural } from "../../../../shared/text.ts";
import { splitType } from "../../../boards/contract/custom-widgets.ts";

export function addServiceCommands(cli: Cli, operator: Command): void {
  operator
    .command("settings")
    .description("show the service's settings, or change those given")
    .option("--sign-up <on|off>", "anyone may create a tenant", onOrOff)
    .option("--starting-credits <amount>", "for a tenant made by signing up", creditAmount)
    .option("--top-up-url <url|none>", "where a tenant with no credits is sent")
    .action(async (options: { signUp?: boolean; startingCredits?: number; topUpUrl?: string }) => {
      const changes = {
        ...toSnakeCaseKeys(options),
        ...(options.topUpUrl === "none" && { top_up_url: null }),
      };
      const client = cli.operator();
      const settings = await (isEmptyObject(options)
        ? client.request("GET", "/operator/settings")
        : client.request("PATCH", "/operator/settings", { body: changes }));
      cli.show(settings, formatSettings(settings));
    });

  operator
    .command("reset-password <email>")
    .description("print a single-use link that sets an account's password")
    .option("--user <id>", "which account, if several have the address")
    .action(async (email: string, { user }: { user?: string }) => {
      const link = await cli
        .operator()
        .request("POST", "/operator/password-resets", { body: { email, user_id: user } });
      cli.show(link, link.url);
      note(`Send it to ${email}. It works once, until ${localTime(link.expires_at)}.`);
    });

  operator
    .command("take-down <widget>")
    .description("stop every version of a published widget from drawing anywhere, for good")
    .action(async (typed: string) => {
      const { id } = splitType(typed);
      await cli.operator().request("POST", "/operator/widgets/{custom_widget_id}/take-down", {
        params: { custom_widget_id: id },
      });
      cli.show({ taken_down: id }, `Took down ${id}.`);
    });

  operator
    .command("reseal")
    .description("seal every stored secret under the current master secret")
    .action(async () => {
      const outcome = await cli.operator().request("POST", "/operator/reseal");
      cli.show(outcome, `Resealed ${plural(outcome.resealed, "secret")}.`);
      if (outcome.unreadable.length === 0) return;
      printError(
        "These tenants have a secret that neither master secret opens:",
        outcome.unreadable.join("\n"),
      );
      process.exitCode = EXIT.failed;
    });
}
