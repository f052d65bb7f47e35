import { CommanderError } from "commander";
import { type Cli, createCli } from "./cli.ts";
import { addPackageCommands } from "./commands/agent.ts";
import { addAgentCommands } from "./commands/agents.ts";
import { addApprovalCommands } from "./commands/approve.ts";
import { addAskCommand } from "./commands/ask.ts";
import { addAuditCommands } from "./commands/audit.ts";
import { addBackupCommands } from "./commands/backup.ts";
import { addBoardCommands } from "./commands/boards.ts";
import { addChangeCommands } from "./commands/changes.ts";
import { addCollectCommand } from "./commands/collect.ts";
import { addConnectCommand } from "./commands/connect.ts";
import { addConnectorCommands } from "./commands/connectors.ts";
import { addCreditCommands } from "./commands/credits.ts";
import { addDataCommands } from "./commands/data.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addFileCommands } from "./commands/files.ts";
import { addInboxCommands } from "./commands/inbox.ts";
import { addInvitationCommands } from "./commands/invitations.ts";
import { addKnowledgeCommands } from "./commands/kb.ts";
import { addKeyCommands } from "./commands/keys.ts";
import { addLogCommands } from "./commands/log.ts";
import { addLoginCommands } from "./commands/login.ts";
import { addMcpCommands } from "./commands/mcp.ts";
import { addMemberCommands } from "./commands/members.ts";
import { addNetworkCommands } from "./commands/netops.ts";
import { addOperatorCommands } from "./commands/operator.ts";
import { addParserCommands } from "./commands/parsers.ts";
import { addProviderCommands } from "./commands/provider.ts";
import { addRegistryCommands } from "./commands/registry.ts";
import { addSampleCommands } from "./commands/sample.ts";
import { addScheduleCommands } from "./commands/schedule.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addSettingsCommands } from "./commands/settings.ts";
import { addTenantCommands } from "./commands/tenant.ts";
import { addThreadCommands } from "./commands/threads.ts";
import { addTopologyCommands } from "./commands/topology.ts";
import { addTriggerCommands } from "./commands/trigger.ts";
import { addUsageCommand } from "./commands/usage.ts";
import { addVersionCommand } from "./commands/version.ts";
import { addWebhookCommands } from "./commands/webhook.ts";
import { addWidgetCommands } from "./commands/widgets.ts";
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
