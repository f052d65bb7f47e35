import { partition } from "es-toolkit";
import type { Cli } from "../../../cli/cli.ts";
import { allItems } from "../../../cli/pages.ts";
import { usageText } from "../../data/contract/usage.ts";

export function addSampleCommands(cli: Cli): void {
  const sample = cli.program.command("sample").description("load or remove the sample lab");

  async function change(method: "POST" | "DELETE", verb: string, unchanged: string): Promise<void> {
    const reply = await cli.client().request(method, "/sample");
    // A table that also holds real rows loses only the sample's.
    const left = method === "DELETE" ? await allItems(cli.client(), "/tables") : [];
    const [kept, whole] = partition(reply.tables, (table) => left.some(({ name }) => name === table));
    const names = [
      ...whole,
      ...kept.map((name) => `the sample's rows in ${name}`),
      ...reply.services.map((name) => `the service ${name}`),
    ];
    const uses = Object.entries(("used_by" in reply && reply.used_by) || {}).map(
      ([table, usage]) => `\n${table} was in use.${usageText(usage)}`,
    );
    cli.show(reply, names.length > 0 ? `${verb} ${names.join(", ")}.${uses.join("")}` : unchanged);
  }

  sample
    .command("load")
    .description("add the sample tables and service that are missing")
    .action(() => change("POST", "Loaded", "The sample lab is already loaded."));

  sample
    .command("remove")
    .description("remove the sample tables and service, and none of your own")
    .action(() => change("DELETE", "Removed", "There is no sample lab to remove."));
}
