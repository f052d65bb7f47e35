import type { Cli } from "../cli.ts";

export function addSampleCommands(cli: Cli): void {
  const sample = cli.program.command("sample").description("load or remove the sample lab");

  async function change(method: string, verb: string, unchanged: string): Promise<void> {
    const reply = await cli.client().json<{ tables: string[]; services: string[] }>(method, "/sample");
    const names = [...reply.tables, ...reply.services.map((name) => `the service ${name}`)];
    cli.show(reply, names.length > 0 ? `${verb} ${names.join(", ")}.` : unchanged);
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
