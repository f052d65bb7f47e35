import type { HostOptions } from "../../local/serve.ts";
import { wholeNumber } from "../arguments.ts";
import type { Cli } from "../cli.ts";

export function addServeCommand(cli: Cli): void {
  cli.program
    .command("serve")
    .description("run Signalbox on this machine")
    .option("--port <port>", "the port to listen on", wholeNumber(0, 65_535), 2280)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--data <folder>", "where everything is stored", ".signalbox")
    .option("--enable-api-write", "unlock the first team's writes to services, while this server runs")
    .configureHelp({ showGlobalOptions: false })
    .action(async (options: HostOptions) => {
      const { serve } = await import("../../local/serve.ts");
      // The global `--data` option takes the value even when it comes after `serve`.
      process.exit(await serve({ ...options, data: cli.options().data ?? options.data }));
    });
}
