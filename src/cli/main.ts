import { CommanderError } from "commander";
import { addInvitationCommands } from "../modules/accounts/cli/invitations.ts";
import { addKeyCommands } from "../modules/accounts/cli/keys.ts";
import { addMemberCommands } from "../modules/accounts/cli/members.ts";
import { addSettingsCommands } from "../modules/accounts/cli/settings.ts";
import { addTenantCommands } from "../modules/accounts/cli/tenant.ts";
import { addDoctorCommand } from "../modules/admin/cli/doctor.ts";
import { addLogCommands } from "../modules/admin/cli/log.ts";
import { addOperatorCommands } from "../modules/admin/cli/operator.ts";
import { addSampleCommands } from "../modules/admin/cli/sample.ts";
import { addPackageCommands } from "../modules/agents/cli/agent.ts";
import { addAgentCommands } from "../modules/agents/cli/agents.ts";
import { addScheduleCommands } from "../modules/automation/cli/schedule.ts";
import { addTriggerCommands } from "../modules/automation/cli/trigger.ts";
import { addWebhookCommands } from "../modules/automation/cli/webhook.ts";
import { addCreditCommands } from "../modules/billing/cli/credits.ts";
import { addProviderCommands } from "../modules/billing/cli/provider.ts";
import { addUsageCommand } from "../modules/billing/cli/usage.ts";
import { addBoardCommands } from "../modules/boards/cli/boards.ts";
import { addWidgetCommands } from "../modules/boards/cli/widgets.ts";
import { addDataCommands } from "../modules/data/cli/data.ts";
import { addFileCommands } from "../modules/files/cli/files.ts";
import { addKnowledgeCommands } from "../modules/knowledge/cli/kb.ts";
import { addMcpCommands } from "../modules/mcp/cli/mcp.ts";
import { addCollectCommand } from "../modules/network/cli/collect.ts";
import { addAuditCommands } from "../modules/network/cli/health.ts";
import { addNetworkCommands } from "../modules/network/cli/netops.ts";
import { addParserCommands } from "../modules/network/cli/parsers.ts";
import { addTopologyCommands } from "../modules/network/cli/topology.ts";
import { addChangeCommands } from "../modules/services/cli/changes.ts";
import { addConnectCommand } from "../modules/services/cli/connect.ts";
import { addConnectorCommands } from "../modules/services/cli/connectors.ts";
import { addRegistryCommands } from "../modules/services/cli/registry.ts";
import { type Cli, createCli } from "./cli.ts";
import { addApprovalCommands } from "./commands/approve.ts";
import { addAskCommand } from "./commands/ask.ts";
import { addBackupCommands } from "./commands/backup.ts";
import { addInboxCommands } from "./commands/inbox.ts";
import { addLoginCommands } from "./commands/login.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addThreadCommands } from "./commands/threads.ts";
import { addVersionCommand } from "./commands/version.ts";
import { markQuestion } from "./dispatch.ts";
import { EXIT, toCliError } from "./failure.ts";
import { endQuietlyOnClosedPipe, flushOutput, printError, printJson } from "./terminal/output.ts";

/** In the order of the help page. */
const COMMANDS: ((cli: Cli) => void)[] = [
  addAskCommand,
  addApprovalCommands,
  addThreadCommands,
  addAgentCommands,
  addPackageCommands,
  addDataCommands,
  addNetworkCommands,
  addCollectCommand,
  addKnowledgeCommands,
  addParserCommands,
  addFileCommands,
  addBoardCommands,
  addTopologyCommands,
  addAuditCommands,
  addRegistryCommands,
  addMcpCommands,
  addScheduleCommands,
  addTriggerCommands,
  addWebhookCommands,
  addConnectorCommands,
  addConnectCommand,
  addInboxCommands,
  addChangeCommands,
  addLogCommands,
  addSampleCommands,
  addProviderCommands,
  addCreditCommands,
  addUsageCommand,
  addMemberCommands,
  addInvitationCommands,
  addKeyCommands,
  addWidgetCommands,
  addSettingsCommands,
  addTenantCommands,
  addOperatorCommands,
  addDoctorCommand,
  addLoginCommands,
  addServeCommand,
  addBackupCommands,
  addVersionCommand,
];

function reportFailure(cli: Cli, error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.ok;
  const { code, message, hint, exitCode } = toCliError(error, cli.connection);
  // Commander has printed its own message.
  if (!(error instanceof CommanderError)) printError(message, hint);
  if (cli.options().json) printJson({ status: "error", error: { error: code, message } });
  return exitCode;
}

endQuietlyOnClosedPipe();
const cli = createCli();
for (const addCommands of COMMANDS) addCommands(cli);
try {
  await cli.program.parseAsync(markQuestion(cli.program, process.argv.slice(2)), { from: "user" });
} catch (error) {
  process.exitCode = reportFailure(cli, error);
}
// An open pipe on stdin or an idle connection must not keep the process alive.
await flushOutput();
process.exit();
