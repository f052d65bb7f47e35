import type { Cli } from "../cli.ts";

export function addSampleCommands(cli: Cli): void {
  const sample = cli.program.command("sample").description("load or remove the sample lab");

  async function change(method: string, verb: string, unchanged: string): Promise<void> {
    const reply = await cli.client().json<{ tables: string[] }>(method, "/sample");
    cli.show(reply, reply.tables.length > 0 ? `${verb} ${reply.tables.join(", ")}.` : unchanged);
  }

  sample
    .command("load")
    .description("add the sample tables that are missing")
    .action(() => change("POST", "Loaded", "The sample lab is already loaded."));

  sample
    .command("remove")
    .description("remove the sample tables, and none of your own")
    .action(() => change("DELETE", "Removed", "There are no sample tables to remove."));
}
