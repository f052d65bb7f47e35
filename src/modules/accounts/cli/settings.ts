import { Option } from "commander";
import { isEmptyObject, toSnakeCaseKeys } from "es-toolkit";
import { onOrOff } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { readTextFile } from "../../../cli/files/text.ts";
import { commandLine } from "../../../cli/invocation.ts";
import { formatSettings } from "../../../cli/terminal/values.ts";
import type { TenantSettings } from "../../../shared/tenants.ts";

type SettingsOptions = {
  name?: string;
  enableApiWrite?: boolean;
  secondApprover?: boolean;
  corsOrigins?: string[];
  instructions?: string;
  instructionsFile?: string;
};

const origins = (text: string): string[] =>
  text === "any" ? [] : text.split(",").map((origin) => origin.trim());

/** The instructions go below the table, which would put them on one line and cut it. */
function settingsText({ instructions, ...settings }: TenantSettings): string {
  const table = formatSettings({
    ...settings,
    cors_origins: settings.cors_origins.join(",") || "any",
    ...(!instructions && { instructions: null }),
  });
  return instructions ? `${table}\n\nStanding instructions:\n${instructions}` : table;
}

export function addSettingsCommands(cli: Cli): void {
  const settings = cli.program.command("settings").description("see or change the team's settings");

  const show = (reply: TenantSettings): void => cli.show(reply, settingsText(reply));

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
    .option("--instructions <text>", 'standing instructions for every agent; "" clears them')
    .addOption(new Option("--instructions-file <file>", "the same, from a file").conflicts("instructions"))
    .action(async ({ instructionsFile, ...options }: SettingsOptions) => {
      if (instructionsFile !== undefined) options.instructions = await readTextFile(instructionsFile);
      if (isEmptyObject(options))
        throw new CliError(
          "usage",
          "Name a setting to change.",
          `They are listed by: ${commandLine("settings", "set", "--help")}`,
        );
      show(await cli.client().request("PATCH", "/settings", { body: toSnakeCaseKeys(options) }));
    });
}
