import { isEmptyObject, toSnakeCaseKeys } from "es-toolkit";
import { onOrOff } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { commandLine } from "../../../cli/invocation.ts";
import { formatSettings } from "../../../cli/terminal/values.ts";
import type { TenantSettings } from "../../../shared/tenants.ts";

type SettingsOptions = {
  name?: string;
  enableApiWrite?: boolean;
  secondApprover?: boolean;
  corsOrigins?: string[];
};

const origins = (text: string): string[] =>
  text === "any" ? [] : text.split(",").map((origin) => origin.trim());

export function addSettingsCommands(cli: Cli): void {
  const settings = cli.program.command("settings").description("see or change the team's settings");

  const show = (reply: TenantSettings): void =>
    cli.show(reply, formatSettings({ ...reply, cors_origins: reply.cors_origins.join(",") || "any" }));

  settings
    .command("show")
    .description("show the settings")
    .action(async () => show(await cli.client().request("GET", "/settings")));

  settings
    .command("set")
    .description("change the settings that are given")
    .option("--name <name>", "the team's name")
    .option("--enable-api-write <on|off>", "agents may propose writes to registered services", onOrOff)
    .option("--second-approver <on|off>", "such a write needs another user's approval", onOrOff)
    .option(
      "--cors-origins <list|any>",
      "the sites whose pages may call with a key, with commas between",
      origins,
    )
    .action(async (options: SettingsOptions) => {
      if (isEmptyObject(options))
        throw new CliError(
          "usage",
          "Name a setting to change.",
          `They are listed by: ${commandLine("settings", "set", "--help")}`,
        );
      show(await cli.client().request("PATCH", "/settings", { body: toSnakeCaseKeys(options) }));
    });
}
