import { Command, InvalidArgumentError } from "commander";
import { VERSION } from "../api/version.ts";
import type { HostOptions } from "../local/serve.ts";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Expected a number from 0 to 65535.");
}

const program = new Command("signalbox").version(VERSION);

program
  .command("serve")
  .description("run Signalbox on this machine")
  .option("--port <port>", "the port to listen on", parsePort, 2280)
  .option("--host <host>", "the address to listen on", "127.0.0.1")
  .option("--data <folder>", "where everything is stored", ".signalbox")
  .action(async (options: HostOptions) => {
    const { serve } = await import("../local/serve.ts");
    process.exit(await serve(options));
  });

await program.parseAsync();
