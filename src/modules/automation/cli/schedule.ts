import type { Cli } from "../../../cli/cli.ts";
import { pickOne, shortId } from "../../../cli/ids.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import { clip } from "../../../shared/text.ts";
import { messageOf } from "../contract/cron-message.ts";
import { Cron, type LastRun } from "../contract/crons.ts";
import { AUTOMATION_LIMITS } from "../contract/limits.ts";

interface AddOptions {
  agent: string;
  timezone: string;
  name?: string;
}

const nextOf = ({ enabled, next_run_date }: Cron): string =>
  next_run_date ? localTime(next_run_date) : enabled ? "ended" : "paused";

export const lastRunText = (run: LastRun | null): string =>
  run ? `${localTime(run.at)} ${run.error ?? `thread ${shortId(run.thread_id)}`}` : "never";

function cronTable(crons: Cron[]): string {
  if (crons.length === 0) return "No schedules.";
  const rows = crons.map((cron) => [
    shortId(cron.cron_id),
    String(cron.metadata.name ?? clip(messageOf(cron), 40)),
    `${cron.schedule} ${cron.timezone ?? "UTC"}`,
    nextOf(cron),
    lastRunText(cron.last_run),
  ]);
  return formatTable(["SCHEDULE", "WHAT", "WHEN", "NEXT", "LAST"], rows);
}

export function addScheduleCommands(cli: Cli): void {
  const schedule = cli.program.command("schedule").description("run an agent or a command at set times");
  // The contract makes every field optional, since a search can select some. This one takes them all.
  const list = async (): Promise<Cron[]> =>
    Cron.array().parse(
      await cli
        .client()
        .request("POST", "/runs/crons/search", { body: { limit: AUTOMATION_LIMITS.schedules } }),
    );
  async function paramsOf(typed: string): Promise<{ cron_id: string }> {
    const found = pickOne("schedule", typed, await list(), ({ cron_id, metadata }) => [
      cron_id,
      String(metadata.name),
    ]);
    return { cron_id: found.cron_id };
  }

  schedule
    .command("add <cron> <message...>")
    .description('add one, such as: add "0 8 * * 1-5" "What changed overnight?"')
    .option("--agent <id>", "who answers", "auto")
    .option("--timezone <name>", "such as Asia/Shanghai", Intl.DateTimeFormat().resolvedOptions().timeZone)
    .option("--name <name>", "what to call it")
    .action(async (expression: string, words: string[], { agent, timezone, name }: AddOptions) => {
      const cron = await cli.client().request("POST", "/runs/crons", {
        body: {
          schedule: expression,
          timezone,
          assistant_id: agent,
          input: { messages: words.join(" ") },
          metadata: { name },
          on_run_completed: "keep",
        },
      });
      cli.show(
        cron,
        `Added schedule ${shortId(cron.cron_id)}. It first runs at ${nextOf(cron)}, by this machine's clock.`,
      );
    });

  schedule
    .command("list")
    .description("list your schedules or, as an admin, everyone's")
    .action(async () => {
      const crons = await list();
      cli.show(crons, cronTable(crons));
    });

  for (const [verb, enabled] of Object.entries({ pause: false, resume: true })) {
    schedule
      .command(`${verb} <schedule>`)
      .description(`${verb} one, by its id or name`)
      .action(async (typed: string) => {
        const cron = await cli
          .client()
          .request("PATCH", "/runs/crons/{cron_id}", { params: await paramsOf(typed), body: { enabled } });
        cli.show(cron, cronTable([cron]));
      });
  }

  schedule
    .command("run <schedule>")
    .description("start one now, in the background")
    .action(async (typed: string) => {
      const run = await cli
        .client()
        .request("POST", "/runs/crons/{cron_id}/run", { params: await paramsOf(typed) });
      cli.show(run, `Started, in thread ${shortId(run.thread_id)}.`);
    });

  schedule
    .command("remove <schedule>")
    .description("delete one; its threads stay")
    .action(async (typed: string) => {
      await cli.client().request("DELETE", "/runs/crons/{cron_id}", { params: await paramsOf(typed) });
      cli.show({ deleted: typed }, "Deleted.");
    });
}
