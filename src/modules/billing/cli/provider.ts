import type { Command } from "commander";
import { oneOf, wholeNumber } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { CliError, EXIT } from "../../../cli/failure.ts";
import { followUp } from "../../../cli/invocation.ts";
import { askChoice, askSecret, askText } from "../../../cli/terminal/dialogs.ts";
import { note } from "../../../cli/terminal/output.ts";
import { readStdin } from "../../../cli/terminal/piped-input.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import { keyboard } from "../../../cli/terminal/prompt.ts";
import { formatFields } from "../../../cli/terminal/table.ts";
import { duration } from "../../../cli/terminal/time.ts";
import { type Client, RequestError } from "../../../shared/client.ts";
import { Provider } from "../../../shared/provider.ts";
import type { ProviderAccess, ProviderStatus } from "../contract/provider.ts";

interface ProviderOptions {
  baseUrl?: string;
  keyStdin?: boolean;
  workspaceId?: string;
  model?: string;
  contextTokens?: number;
}

/** What the command line asks for, filled in from the team's own settings. */
interface Draft {
  access: ProviderAccess;
  /** The saved settings, if the draft starts from them. */
  saved?: ProviderStatus;
}

function statusText({ source, provider, model, base_url, context_tokens, has_key }: ProviderStatus): string {
  if (source === "none") return "No model is set up.";
  const isOwn = source === "tenant";
  return formatFields({
    Source: isOwn ? "the team's own, which uses no credits" : "the platform's, paid in credits",
    Provider: provider,
    Model: model,
    Context: `${context_tokens?.toLocaleString("en")} tokens`,
    ...(isOwn && { Address: base_url, Key: has_key ? "saved" : "none" }),
  });
}

async function readKey(recipient: string, { keyStdin }: ProviderOptions, mayAsk: boolean, hasKey = false) {
  if (keyStdin) {
    const key = (await readStdin()).trim();
    if (key === "") throw new CliError("usage", "No key came on stdin.");
    return key;
  }
  if (!mayAsk || !keyboard()) return undefined;
  return (
    (await askSecret(`API key for ${recipient}${hasKey ? " (Enter keeps the saved one)" : ""}`)) || undefined
  );
}

async function draftOf(
  client: Client,
  named: Provider | undefined,
  options: ProviderOptions,
  mayAsk: boolean,
): Promise<Draft> {
  const status = await client.request("GET", "/provider");
  const own = status.source === "tenant" ? status : undefined;
  const provider = named ?? own?.provider;
  if (!provider)
    throw new CliError(
      "usage",
      "The team has no model of its own yet.",
      `Name a provider: ${Provider.options.join(", ")}.`,
    );
  const saved = own?.provider === provider ? own : undefined;
  // Keep the saved address by default, so that a gateway's key is not sent to the provider's own address.
  const base_url = options.baseUrl ?? saved?.base_url;
  if (provider === "custom" && !base_url) throw new CliError("usage", "A custom provider needs --base-url.");
  const hasKey = saved?.has_key && saved.base_url === base_url?.replace(/\/+$/, "");
  const recipient = base_url ? `${provider} at ${base_url}` : provider;
  const api_key = await readKey(recipient, options, mayAsk, hasKey ?? false);
  if (!api_key && !hasKey && provider !== "custom")
    throw new CliError(
      "usage",
      `${provider} needs a key.`,
      "Type it at a terminal, or pipe it in with --key-stdin.",
    );
  const workspace_id = options.workspaceId ?? saved?.workspace_id;
  return { access: { provider, base_url, api_key, workspace_id }, saved };
}

const listModels = async (client: Client, body: ProviderAccess): Promise<string[]> =>
  (await client.request("POST", "/provider/models", { body })).items;

async function pickModel(client: Client, access: ProviderAccess): Promise<string> {
  // Some compatible servers have no list, and work all the same.
  const models = await listModels(client, access).catch((error: unknown) => {
    if (!(error instanceof RequestError && error.code.startsWith("model_"))) throw error;
    note(`The models could not be listed. ${error.message}`, "yellow");
    return [];
  });
  return models.length > 0 ? askChoice("Model", models) : askText("Name of the model");
}

function settingsOf({ access, saved }: Draft, model: string | null | undefined, options: ProviderOptions) {
  if (!model) throw new CliError("usage", "No model was named.", "Give one with --model.");
  const savedTokens = saved?.model === model ? saved.max_context_tokens : undefined;
  return { ...access, model, context_tokens: options.contextTokens ?? savedTokens };
}

const withAccess = (command: Command): Command =>
  command
    .argument(
      "[provider]",
      `${Provider.options.join(", ")} (default: the saved one)`,
      oneOf(Provider.options),
    )
    .option("--base-url <url>", "the API's address; needed for custom")
    .option("--workspace-id <id>", "for an Anthropic key that belongs to no one workspace")
    .option("--key-stdin", "read the provider's key from stdin");

export function addProviderCommands(cli: Cli): void {
  const provider = cli.program.command("provider").description("use the team's own model and key");

  provider
    .command("show")
    .description("show which model answers, and on whose key")
    .action(async () => {
      const status = await cli.client().request("GET", "/provider");
      cli.show(status, statusText(status));
    });

  withAccess(provider.command("set"))
    .description("save a provider, its key and a model")
    .option("--model <name>", "the model (default: chosen from a list, or the saved one with no terminal)")
    .option(
      "--context-tokens <count>",
      "the most context to use (default: all that the model has)",
      wholeNumber(2000, 10_000_000),
    )
    .action(async (named: Provider | undefined, options: ProviderOptions) => {
      const client = cli.client();
      const draft = await draftOf(client, named, options, true);
      const model =
        options.model ?? (keyboard() ? await pickModel(client, draft.access) : draft.saved?.model);
      const status = await client.request("PUT", "/provider", {
        body: settingsOf(draft, model, options),
      });
      cli.show(status, statusText(status));
      note(`To try it: ${followUp(cli.options(), "provider", "test")}`);
    });

  withAccess(provider.command("test"))
    .description("have the model make a tool call with the saved settings, or with others, saving nothing")
    .option("--model <name>", "the model (default: the saved one)")
    .action(async (named: Provider | undefined, options: ProviderOptions) => {
      const client = cli.client();
      const draft = await draftOf(client, named, options, Boolean(named ?? options.baseUrl));
      const body = settingsOf(draft, options.model ?? draft.saved?.model, options);
      const test = await client.request("POST", "/provider/test", { body });
      cli.show(
        test,
        test.ok
          ? `${test.message} It took ${duration(test.duration_ms)}.`
          : `The test failed. ${test.message}`,
      );
      if (test.warning) note(test.warning, "yellow");
      if (!test.ok) process.exitCode = EXIT.failed;
    });

  withAccess(provider.command("models"))
    .description("list the models that the saved key, or another, can use")
    .action(async (named: Provider | undefined, options: ProviderOptions) => {
      const client = cli.client();
      const { access } = await draftOf(client, named, options, Boolean(named ?? options.baseUrl));
      const models = await listModels(client, access);
      cli.show(models, models.map(oneLine).join("\n") || "No models.");
    });

  provider
    .command("remove")
    .description("forget the team's key, and go back to the platform's model")
    .action(async () => {
      const client = cli.client();
      await client.request("DELETE", "/provider");
      const status = await client.request("GET", "/provider");
      cli.show(status, statusText(status));
    });
}
