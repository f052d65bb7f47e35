import type { CliModule } from "../../../cli/module.ts";
import { addScheduleCommands } from "./schedule.ts";
import { addTriggerCommands } from "./trigger.ts";
import { addWebhookCommands } from "./webhook.ts";

export const automation: CliModule = {
  commands: { Automation: [addScheduleCommands, addTriggerCommands, addWebhookCommands] },
  otherNames: { crons: "schedule", jobs: "schedule" },
};
