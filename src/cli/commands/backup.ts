import { resolve } from "node:path";
import type { Cli } from "../cli.ts";
import { CliError } from "../failure.ts";
import { commandLine, workingFolder } from "../invocation.ts";

/** Runs a job with a signal that aborts on Ctrl-C, so that the job can delete its partial output. */
async function interruptible<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  try {
    return await job(stop.signal);
  } catch (error) {
    if (stop.signal.aborted) throw new CliError("cancelled", "Stopped. Nothing was written.");
    throw new CliError("failed", (error as Error).message);
  }
}

const warnings = (gaps: string[]): string[] => gaps.map((gap) => `Warning: ${gap}`);

export function addBackupCommands(cli: Cli): void {
  const dataFolder = (): string => resolve(workingFolder(), cli.options().data ?? ".signalbox");

  cli.program
    .command("backup")
    .description("save a stopped server's data folder as one file")
    .argument("[file]", "the file to write (default: signalbox-<time>.tar.gz)")
    .action(async (name = `signalbox-${new Date().toISOString().replace(/:|\.\d+/g, "")}.tar.gz`) => {
      const { backUp } = await import("../../local/backup.ts");
      const [folder, file] = [dataFolder(), resolve(workingFolder(), name)];
      const note = await interruptible((signal) => backUp(folder, file, signal));
      const done = `Saved ${folder} as ${file}. It holds every key, so keep it private.`;
      cli.show({ file, folder, ...note }, [done, ...warnings(note.not_covered)].join("\n"));
    });

  cli.program
    .command("restore")
    .description("unpack a backup into a new data folder")
    .argument("<file>", "a file that `backup` wrote")
    .action(async (name: string) => {
      const { restore } = await import("../../local/backup.ts");
      const [folder, file] = [dataFolder(), resolve(workingFolder(), name)];
      const note = await interruptible((signal) => restore(file, folder, signal));
      const done = `Restored the backup of ${note.created_at}. Start it: ${commandLine("serve", "--data", folder)}`;
      cli.show({ file, folder, ...note }, [done, ...warnings(note.not_covered)].join("\n"));
    });
}
