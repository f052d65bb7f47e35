import { basename, resolve } from "node:path";
import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { followUp, workingFolder } from "../../../cli/invocation.ts";
import { listAgents } from "../../../cli/lookup.ts";
import { allItems } from "../../../cli/pages.ts";
import { confirm } from "../../../cli/terminal/dialogs.ts";
import { note } from "../../../cli/terminal/output.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import { formatFields, formatTable } from "../../../cli/terminal/table.ts";
import type { Effect } from "../../../shared/approvals.ts";
import { AgentId } from "../../../shared/manifests.ts";
import { plural } from "../../../shared/text.ts";
import { describeProblem } from "../contract/package-layout.ts";
import type { InstallPlan } from "../contract/packages.ts";
import { starterFiles } from "../contract/starter-files.ts";
import { writePackageFolder } from "./folder.ts";
import { readSource, type Within } from "./source.ts";

const LEFT_OUT_NAMED = 10;

const CAN_DO: Record<Effect, string> = {
  read: "reads",
  write: "changes data",
  teach: "changes how agents work",
  publish: "publishes to every tenant",
  external: "can change outside services",
};

function showPlan(plan: InstallPlan, leftOut: string[]): void {
  const { replaces, tools, sub_agents, given_to } = plan;
  const before = replaces ? `, in place of ${replaces.version} (${replaces.source})` : "";
  note(`The ${plan.kind} ${plan.name} ${plan.version}${before}`, "bold");
  note(oneLine(plan.description), "none");
  note(tools.length > 0 ? "It asks for these tools:" : "It asks for no tools.", "none");
  for (const { name, effect, description, new: isNew } of tools) {
    const style = isNew || effect !== "read" ? "yellow" : "none";
    note(`  ${name} (${isNew ? "NEW, " : ""}${CAN_DO[effect]}): ${oneLine(description)}`, style);
  }
  if (sub_agents.length > 0)
    note(`It can hand tasks to: ${sub_agents.join(", ")}. They have their own tools.`, "none");
  if (given_to.length > 0) note(`These agents get it: ${given_to.join(", ")}.`, "none");
  if (leftOut.length === 0) return;
  const named =
    oneLine(leftOut.slice(0, LEFT_OUT_NAMED).join(", ")) + (leftOut.length > LEFT_OUT_NAMED ? ", …" : "");
  note(
    `Left out ${plural(leftOut.length, "file")}, as a package holds only text and no code or links: ${named}`,
    "yellow",
  );
}

async function install(
  cli: Cli,
  typed: string,
  { yes, ...within }: Within & { yes?: boolean },
): Promise<void> {
  const client = cli.client();
  const { leftOut, ...body } = await readSource(typed, within);
  const { plan, problems } = await client.request("POST", "/packages/check", { body });
  if (!plan) throw new CliError("invalid_request", problems.map(describeProblem).join("\n"));
  showPlan(plan, leftOut);
  if (!yes)
    await confirm(
      `Install ${plan.name} for the whole team?`,
      `This would install ${plan.name} for the whole team.`,
    );
  const installed = await client.request("POST", "/packages", { body });
  const change = plan.replaces
    ? `Replaced ${plan.name} ${plan.replaces.version} with`
    : `Installed ${plan.name}`;
  cli.show({ ...installed, left_out: leftOut }, `${change} ${installed.version}.`);
}

async function list(cli: Cli): Promise<void> {
  const client = cli.client();
  const [agents, own] = await Promise.all([listAgents(client), allItems(client, "/packages")]);
  const builtIn = agents
    .filter(({ source }) => source === "builtin")
    .map(({ id, version, source, description }) => ({
      name: id,
      kind: "agent",
      version,
      source,
      description,
    }));
  const all = [...builtIn, ...own];
  const rows = all.map(({ name, kind, version, source, description }) => [
    name,
    kind,
    version,
    source,
    description,
  ]);
  cli.show(all, formatTable(["NAME", "KIND", "VERSION", "SOURCE", "DESCRIPTION"], rows));
}

async function show(cli: Cli, typed: string): Promise<void> {
  const builtIn = (await listAgents(cli.client())).find(
    ({ id, source }) => source === "builtin" && id === typed.toLowerCase(),
  );
  if (builtIn) {
    const { id, description, version, source, location } = builtIn;
    return cli.show(builtIn, formatFields({ name: id, description, version, source, location }));
  }
  const found = await cli.client().request("GET", "/packages/{package}", { params: { package: typed } });
  const { name, kind, description, version, source, origin, tools, files } = found;
  const about = formatFields({
    name,
    kind,
    description,
    version,
    source,
    origin,
    tools: tools.join(", ") || null,
  });
  const texts = Object.entries(files).map(([path, text]) => `--- ${path}\n${text.trimEnd()}`);
  cli.show(found, [about, ...texts].join("\n\n"));
}

async function remove(cli: Cli, typed: string, { yes }: { yes?: boolean }): Promise<void> {
  const { name, kind } = await cli
    .client()
    .request("GET", "/packages/{package}", { params: { package: typed } });
  if (!yes)
    await confirm(`Remove the ${kind} ${name} for the whole team?`, `This would remove the ${kind} ${name}.`);
  await cli.client().request("DELETE", "/packages/{package}", { params: { package: name } });
  cli.show({ removed: name }, `Removed the ${kind} ${name}.`);
}

async function create(cli: Cli, typed: string, { skill }: { skill?: boolean }): Promise<void> {
  const folder = resolve(workingFolder(), typed);
  const name = AgentId.safeParse(basename(folder).toLowerCase());
  if (!name.success)
    throw new CliError("usage", `"${basename(folder)}" cannot be a name. ${name.error.issues[0]?.message}.`);
  const files = starterFiles(skill ? "skill" : "agent", name.data);
  await writePackageFolder(folder, files);
  cli.show({ folder, files: Object.keys(files) }, `Wrote ${Object.keys(files).join(", ")} in ${folder}.`);
  note(`To install it: ${followUp(cli.options(), "agent", "install", typed)}`);
}

export function addPackageCommands(cli: Cli): void {
  const agent = cli.program
    .command("agent")
    .alias("agents")
    .description("install, write or remove agents and skills");

  agent
    .command("list", { isDefault: true })
    .description("list the built-in agents, and the team's own agents and skills")
    .action(() => list(cli));

  agent
    .command("install <path-or-git-url>")
    .description("add an agent or a skill for the whole team, or upgrade it")
    .option("--ref <ref>", "the branch, tag or commit")
    .option("--path <folder>", "the package's folder within the repository")
    .option("-y, --yes", "do not ask first")
    .action((typed: string, options: Within) => install(cli, typed, options));

  agent
    .command("show <name>")
    .description("print one, with its tools and files")
    .action((typed: string) => show(cli, typed));

  agent
    .command("remove <name>")
    .description("remove one; its threads keep their history")
    .option("-y, --yes", "do not ask first")
    .action((typed: string, options: { yes?: boolean }) => remove(cli, typed, options));

  agent
    .command("new <folder>")
    .description("write a starter package")
    .option("--skill", "a skill instead of an agent")
    .action((typed: string, options: { skill?: boolean }) => create(cli, typed, options));

  agent
    .command("tools")
    .description("list the tools that a package may ask for")
    .action(async () => {
      const tools = await allItems(cli.client(), "/tools");
      const rows = tools.map(({ name, effect, description }) => [name, CAN_DO[effect], description]);
      cli.show(tools, formatTable(["TOOL", "EFFECT", "DESCRIPTION"], rows));
    });
}
