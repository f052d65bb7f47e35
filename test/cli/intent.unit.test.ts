import { expect, test } from "vitest";
import { intentOf } from "../../src/cli/intent.ts";
import { assembleCli } from "../../src/cli/main.ts";

const modules = Object.values(import.meta.glob("../../src/modules/*/cli/index.ts", { eager: true }));
const { program, registry } = assembleCli(modules.flatMap(Object.values));

/** Splits a line as a shell would. */
const wordsOf = (line) => line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
const read = (line) => intentOf(program, registry.otherNames, wordsOf(line));

test.each(
  Object.entries({
    "services list": "registry list",
    "service ls": "registry list",
    "service status": "registry status",
    "regsitry list": "registry list",
    "servics list": undefined,
    "services add https://netbox.test": "registry register https://netbox.test",
    "add service https://netbox.test": "registry register https://netbox.test",
    status: "doctor",
    "audit verify": "log verify",
    "verify log": "log verify",
    "export tenant": "tenant export",
    "tail logs": "log list",
    "open board": "boards list",
    "sign in": "login",
    "netbox sync": undefined,
    "run cancel 1234abcd": undefined,
    "kb find bgp flap runbook": "kb search bgp flap runbook",
    "audit log": "log list",
    logs: "log list",
    "get threads": "threads list",
    "list threads": "threads list",
    "describe thread 1234abcd": "threads show 1234abcd",
    "delete thread 1234abcd": "threads delete 1234abcd",
    "threads ls": "threads list",
    "threads rm 1234abcd": "threads delete 1234abcd",
    "threads frobnicate": "threads --help",
    "agent frobnicate": "agent --help",
    tables: "data list",
    "show tables": "data list",
    "table drop racks": "data drop racks",
    "import racks.csv": "data import racks.csv",
    'sql "SELECT 1"': "data sql SELECT 1",
    "board list": "boards list",
    dashboards: "boards list",
    "schedules list": "schedule list",
    'schedules add "0 8 * * *" what changed in the night?':
      "schedule add 0 8 * * * what changed in the night?",
    "key create": "keys create",
    "keys add ci": "keys create ci",
    "create key ci": "keys create ci",
    config: "settings show",
    "config get": "settings show",
    configure: "settings show",
    "users add x": "members invite x",
    "add user ann@example.com admin": "members invite",
    "invite ann@example.com": "members invite ann@example.com",
    "auth login": "login",
    "auth status": "whoami",
    "log in": "login",
    "lgoin https://signalbox.test": "login https://signalbox.test",
    start: "serve",
    "start server": "serve",
    "server start": "serve",
    models: "provider show",
    balance: "credits",
    "usage show": "usage",
    "help me": "--help",
    "help services": "registry --help",
    HELP: "--help",
    Doctor: "doctor",
    "THREADS LIST": "threads list",
    "threads List": "threads list",
    lsit: "list",
    "workspce list": "workspace list",
    "workspace lst": "workspace list",
    "log shwo the last one": "log show",
    "repo list": undefined,
    "s3 ls": undefined,
    "sts get-caller-identity": undefined,
    "pr create": undefined,
    ls: undefined,
    apply: undefined,
  }),
)("%s is a guess at %s", (line, meant) => {
  const intent = read(line);
  expect([intent.kind, intent.meant?.join(" ")]).toEqual(["guess", meant]);
});

test.each(["ps", "init", "deploy", "top", "summarize"])(
  "%s is a question only with more to go on",
  (line) => {
    expect(read(line).kind).toBe("word");
  },
);

test.each([
  "list devices",
  "usage of R1 ports",
  "members of po1",
  "sample five rows from devices",
  "help me please",
  "help debug bgp",
  "hello",
  "OSPF",
  "R1",
  "find devices",
  "open ports",
  "switch uplinks",
  "why?",
  "status?",
  "what changed",
  "bgp status",
  "cpu usage",
  "recent changes",
  "packet drop",
  "ssl errors",
  "task failed",
  "show interfaces",
  "show topology around R1",
  "list tables with devices",
  "status of R1",
  "config change on R1 yesterday",
  "table import failed twice, why?",
  "changed interfaces",
  "approve the change",
  "log in to R1",
  "which devices run junos",
  '"services list"',
  '"/sql SELECT 1"',
  "/help",
  "列出设备",
  "列出所有 Agent",
  "R1 状态",
  "data 有哪些表",
  "topology 是什么样的？",
])("%s is a question", (line) => {
  expect(read(line).kind).toBe("question");
});

test("every command is run as itself, with as many arguments as it takes", () => {
  const linesOf = (command, path) => [
    path,
    [...path, ...command.registeredArguments.map(() => "x")],
    ...command.commands.flatMap((child) => linesOf(child, [...path, child.name()])),
  ];
  const others = [
    "help",
    "help threads",
    "threads help",
    "data help import",
    "agents list",
    "backup 备份.tar.gz",
    "ask of the status",
    "kb search the wait?",
  ];
  const lines = [
    ...program.commands.flatMap((command) => linesOf(command, [command.name()])),
    ...others.map(wordsOf),
  ];
  expect(lines.filter((words) => intentOf(program, registry.otherNames, words).kind !== "command")).toEqual(
    [],
  );
});

test("only the first help page has headings", () => {
  expect(program.helpInformation()).toMatch(
    /Getting started:\n {2}serve.*\n {2}help \[command\].*Conversations:/s,
  );
  for (const command of program.commands) expect(command.helpInformation()).not.toContain("Getting started");
});
