import { basename, extname } from "node:path";
import { parse, stringify } from "yaml";
import type { Cli } from "../../../cli/cli.ts";
import { CliError, EXIT } from "../../../cli/failure.ts";
import { readTextFile } from "../../../cli/files/text.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { unpasted, yamlProblem } from "../../../shared/pasted-yaml.ts";
import { plural } from "../../../shared/text.ts";
import type { ProfileDefinition } from "../contract/health-profiles.ts";

/** Only the YAML is checked here. The server checks the profile. */
async function readDefinition(file: string): Promise<ProfileDefinition> {
  const yaml = unpasted(await readTextFile(file));
  try {
    return parse(yaml);
  } catch (error) {
    throw new CliError("usage", `${file} cannot be read. ${yamlProblem(yaml, (error as Error).message)}`);
  }
}

export function addHealthCommands(cli: Cli): void {
  const audit = cli.program.command("audit").description("run and edit health-check profiles");

  audit
    .command("list")
    .description("list the profiles")
    .action(async () => {
      const { items } = await cli.client().request("GET", "/health-profiles");
      const rows = items.map(({ name, builtin, checks, description }) => [
        name,
        builtin ? "built in" : "team",
        checks.length,
        description,
      ]);
      cli.show(items, formatTable(["PROFILE", "ORIGIN", "CHECKS", "DESCRIPTION"], rows));
    });

  audit
    .command("run <profile>")
    .description("print a profile's report as markdown; exits with 1 unless it is healthy")
    .action(async (name: string) => {
      const report = await cli
        .client()
        .request("GET", "/health-profiles/{profile}/report", { params: { profile: name } });
      cli.show(report, report.markdown.trimEnd());
      if (report.verdict !== "healthy") process.exitCode = EXIT.failed;
    });

  audit
    .command("show <profile>")
    .description("print a profile as YAML, which `save` takes")
    .action(async (typed: string) => {
      const profile = await cli
        .client()
        .request("GET", "/health-profiles/{profile}", { params: { profile: typed } });
      const { name, builtin, ...definition } = profile;
      cli.show(profile, stringify(definition, { lineWidth: 0 }).trimEnd());
    });

  audit
    .command("save <file>")
    .description("save a profile from a YAML or JSON file")
    .option("--name <name>", "its name (default: the file's)")
    .action(async (file: string, { name = basename(file, extname(file)) }: { name?: string }) => {
      const profile = await cli.client().request("PUT", "/health-profiles/{profile}", {
        params: { profile: name },
        body: await readDefinition(file),
      });
      cli.show(profile, `Saved ${profile.name}, with ${plural(profile.checks.length, "check")}.`);
    });

  audit
    .command("remove <profile>")
    .description("delete one of the team's profiles")
    .action(async (name: string) => {
      await cli.client().request("DELETE", "/health-profiles/{profile}", { params: { profile: name } });
      cli.show({ deleted: name }, `Deleted ${name}.`);
    });
}
