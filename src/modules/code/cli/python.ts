import { Option } from "commander";
import type { Cli } from "../../../cli/cli.ts";
import { allItems } from "../../../cli/pages.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { PYPI, type PythonChange, type PythonPackage } from "../contract/python.ts";
import type { AddOptions } from "./gather-wheels.ts";

function describeAdded({ name, version, sha256, native, warning }: PythonPackage): string[] {
  return [
    `Added ${name} ${version} (sha256 ${sha256}).`,
    ...(native.length > 0 ? ["  It runs as pure Python, without its optional native speed-up."] : []),
    ...(warning ? [`  Warning: ${warning}`] : []),
  ];
}

const describeChange = ({ added, removed }: PythonChange): string =>
  [
    ...removed.map(({ name, version }) => `Removed ${name} ${version}.`),
    ...added.flatMap(describeAdded),
  ].join("\n");

function packageTable(packages: PythonPackage[]): string {
  if (packages.length === 0) return "No Python packages. An admin adds them with: signalbox python add NAME";
  const rows = packages.map(({ name, version, modules, requested, sha256 }) => [
    name,
    version,
    modules.filter((module) => !module.startsWith("_")).join(", "),
    requested
      ? ""
      : packages
          .filter(({ needs }) => needs.includes(name))
          .map((user) => user.name)
          .join(", "),
    sha256,
  ]);
  const warnings = packages.flatMap(({ name, warning }) => (warning ? `${name}: ${warning}` : []));
  return [formatTable(["PACKAGE", "VERSION", "IMPORT", "NEEDED BY", "SHA256"], rows), ...warnings].join("\n");
}

export function addPythonCommands(cli: Cli): void {
  const python = cli.program
    .command("python")
    .description("the packages that the team's Python code can import");

  python
    .command("add <package...>")
    .description("add pure-Python packages and their dependencies: each a name, name==1.2 or a .whl file")
    .addOption(
      new Option("-i, --index-url <url>", `the package index (default: ${PYPI})`).env("PIP_INDEX_URL"),
    )
    .option("--no-index", "use only the given wheels, and the packages that the team has")
    .option(
      "--sha256 <hash>",
      "each named package or wheel must have one of these hashes (repeatable)",
      (hash, earlier: string[] = []) => [...earlier, hash],
    )
    .action(async (typed: string[], options: AddOptions) => {
      const { gatherWheels } = await import("./gather-wheels.ts");
      const form = new Response(await gatherWheels(cli.client(), typed, options));
      const headers = { "content-type": String(form.headers.get("content-type")) };
      const change = await cli
        .client()
        .request("POST", "/python/wheels", { headers, body: await form.blob() });
      cli.show(
        change,
        describeChange(change) || "The team has that already. To change a version, name it: NAME==1.2",
      );
    });

  python
    .command("list")
    .description("list the packages, with their hashes")
    .action(async () => {
      const packages = await allItems(cli.client(), "/python/packages");
      cli.show(packages, packageTable(packages));
    });

  python
    .command("remove <name>")
    .description("remove a package, and the dependencies that only it needed")
    .action(async (python_package: string) => {
      const change = await cli
        .client()
        .request("DELETE", "/python/packages/{python_package}", { params: { python_package } });
      cli.show(change, describeChange(change));
    });
}
