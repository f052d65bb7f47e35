import { attempt, uniq } from "es-toolkit";
import { z } from "zod";
import { CliError } from "../../../../cli/failure.ts";
import { readTextFile } from "../../../../cli/files/text.ts";
import { describeIssues } from "../../../../shared/errors.ts";
import { unpasted } from "../../../../shared/pasted-yaml.ts";
import { normalisePlatform } from "../../contract/network-names.ts";

/** By platform. */
export type CommandLists = ReadonlyMap<string, string[]>;

const LLDP = "show lldp neighbors detail";
const CDP = "show cdp neighbors detail";
const BGP = "show ip bgp summary";
const CONFIG = "show running-config";
const DISPLAYED = ["display version", "display interface"];
const DISPLAYED_CONFIG = "display current-configuration";

/** The default commands: those that fill the netops tables, and the one that prints the configuration. */
const BUILT_IN: CommandLists = new Map([
  ["cisco_ios", ["show version", "show interfaces", LLDP, CDP, BGP, CONFIG]],
  ["cisco_nxos", ["show version", "show interface", LLDP, CDP, BGP, CONFIG]],
  ["arista_eos", ["show version", "show interfaces", LLDP, BGP, CONFIG]],
  [
    "juniper_junos",
    [
      "show version",
      "show interfaces extensive",
      "show lldp neighbors",
      "show bgp summary",
      "show configuration",
    ],
  ],
  ["huawei_vrp", [...DISPLAYED, "display lldp neighbor", "display bgp peer", DISPLAYED_CONFIG]],
  [
    "hp_comware",
    [...DISPLAYED, "display lldp neighbor-information verbose", "display bgp peer ipv4", DISPLAYED_CONFIG],
  ],
]);

const ANY_WORD = "*";

/** What may stand for a `*`: an interface, an address or a name. */
const WORD = /^[a-z\d][\w/.:-]{0,63}$/i;

const wordsOf = (command: string): string[] => command.trim().split(/ +/);

const Command = z
  .string()
  .trim()
  .max(200)
  .regex(/^(show|display) +[ -~]+$/i, 'Expected one line that starts with "show" or "display"')
  // If a model could choose the text of a filter, it could find out a secret by repeated guesses.
  .refine((command) => !/\|.* \*( |$)/.test(command), "A * cannot come after a pipe")
  .transform((command) => wordsOf(command).join(" "));

const CommandFile = z.record(
  z.string(),
  z.array(Command).max(100),
  "Expected platforms, each with a list of commands",
);

/** The user's file takes the place of all the built-in lists. */
export async function readCommandLists(file: string | undefined): Promise<CommandLists> {
  if (file === undefined) return BUILT_IN;
  const refuse = (why: string): CliError => new CliError("usage", `${file} cannot be used. ${why}`);
  const { load } = await import("js-yaml");
  const text = unpasted(await readTextFile(file));
  const [syntaxError, document] = attempt<unknown, Error>(() => load(text));
  if (syntaxError) throw refuse(syntaxError.message);
  const { data, error } = CommandFile.safeParse(document);
  if (error) throw refuse(describeIssues(error));
  const lists = new Map<string, string[]>();
  for (const [written, commands] of Object.entries(data)) {
    const platform = normalisePlatform(written);
    lists.set(platform, uniq([...(lists.get(platform) ?? []), ...commands]));
  }
  return lists;
}

export const isComplete = (command: string): boolean => !wordsOf(command).includes(ANY_WORD);

/** Finds the listed command that matches `asked`, and gives it in the list's spelling with each `*` filled in. */
export function findListed(list: string[], asked: string): string | undefined {
  const given = wordsOf(asked);
  const fits = (word: string, at: number): boolean =>
    word === ANY_WORD ? WORD.test(given[at] ?? "") : word.toLowerCase() === given[at]?.toLowerCase();
  return list
    .map(wordsOf)
    .find((words) => words.length === given.length && words.every(fits))
    ?.map((word, at) => (word === ANY_WORD ? given[at] : word))
    .join(" ");
}
