import type { Cli } from "../../../cli/cli.ts";
import { addAccountingCommands } from "./operator/accounting.ts";
import { addServiceCommands } from "./operator/service.ts";
import { addTenancyCommands } from "./operator/tenants.ts";

export function addOperatorCommands(cli: Cli): void {
  const operator = cli.program
    .command("operator")
    .description("run the service: tenants, credits and limits")
    .addHelpText(
      "after",
      "\nThe key is a local server's operator_token, or SIGNALBOX_OPERATOR_TOKEN.\nA tenant is named by its id or its name.",
    );
  for (const add of [addTenancyCommands, addAccountingCommands, addServiceCommands]) add(cli, operator);
}
