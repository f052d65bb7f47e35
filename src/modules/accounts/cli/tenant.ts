import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Cli } from "../../../cli/cli.ts";
import { saveZip } from "../../../cli/downloads.ts";
import { CliError } from "../../../cli/failure.ts";
import { workingFolder } from "../../../cli/invocation.ts";
import { askText } from "../../../cli/terminal/dialogs.ts";
import { note } from "../../../cli/terminal/output.ts";
import { keyboard } from "../../../cli/terminal/prompt.ts";
import { withStatus } from "../../../cli/terminal/status.ts";
import { plural } from "../../../shared/text.ts";

function askForName(name: string, url?: string): Promise<string> {
  if (!keyboard())
    throw new CliError(
      "usage",
      "There is no terminal to confirm at.",
      "Give the team's name with --confirm.",
    );
  note(
    `This deletes "${name}" at ${url}, with its threads, data, keys and credits. It cannot be undone.`,
    "yellow",
  );
  return askText("Type the team's name to confirm");
}

export function addTenantCommands(cli: Cli): void {
  const tenant = cli.program.command("tenant").description("export or delete everything that the team has");

  tenant
    .command("export <file>")
    .description("save it all as a zip")
    .option("--force", "replace the file if it exists")
    .action(async (typed: string, { force }: { force?: boolean }) => {
      const file = resolve(workingFolder(), typed);
      if (!force && existsSync(file))
        throw new CliError("usage", `${file} exists.`, "Add --force to replace it.");
      const client = cli.client();
      const bytes = await withStatus(
        "Exporting",
        saveZip(() => client.fetch("GET", "/tenant/export"), file),
      );
      cli.show({ file, bytes }, `Saved ${file} (${plural(bytes, "byte")}).`);
    });

  tenant
    .command("delete")
    .description("delete it all for good")
    .option("--confirm <name>", "the team's name, in place of typing it")
    .action(async ({ confirm }: { confirm?: string }) => {
      const client = cli.client();
      const { id, name } = (await client.request("GET", "/me")).tenant;
      const typed = confirm ?? (await askForName(name, cli.connection?.url));
      if (typed.trim() !== name)
        throw new CliError("usage", "That is not the team's name. Nothing was deleted.");
      await client.request("DELETE", "/tenant", { body: { name: typed } });
      cli.show({ deleted: id }, `Deleted "${name}".`);
    });
}
