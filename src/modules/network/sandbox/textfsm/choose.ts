import { memoize } from "es-toolkit";
import { normalCommand, spellAs } from "../../contract/device-commands.ts";
import { normalisePlatform } from "../../contract/network-names.ts";
import type { CommandOutput, Parser } from "../../contract/parsers.ts";
import { at } from "./errors.ts";
import { completeFrom, fieldTest, withCompletions } from "./index-file.ts";

export interface Choice {
  command: string;
  own: Parser | undefined;
  builtIn: Parser | undefined;
}

type Found = { parser: Parser; command: string } | undefined;

/** An exact spelling beats one that the command is only short for. */
function bySpelling(parsers: Parser[], platform: string, typed: string): Found {
  const fitting = parsers.flatMap((parser) => {
    const command = spellAs(typed, parser.command);
    return command && normalisePlatform(parser.platform) === platform ? [{ parser, command }] : [];
  });
  return fitting.find(({ command }) => command === typed) ?? fitting[0];
}

/** Picks the parsers for each output: a saved one, else the first imported one, and the built-in. */
export function chooserOf(parsers: Parser[]): (output: CommandOutput) => Choice {
  const { saved = [], imported = [], builtin = [] } = Object.groupBy(parsers, ({ origin }) => origin);
  const testOf = memoize(fieldTest);
  const forPlatform = memoize((platform: string) =>
    imported.filter((parser) => at(parser.name, () => testOf(parser.platform)(platform))),
  );

  function byIndex(platform: string, typed: string, hostname: string | undefined): Found {
    const parser = forPlatform(platform).find((entry) =>
      at(
        entry.name,
        () =>
          testOf(withCompletions(entry.command))(typed) && (!hostname || testOf(entry.hostname)(hostname)),
      ),
    );
    return parser && { parser, command: completeFrom(parser.command, typed) };
  }

  return (output) => {
    const platform = output.platform.toLowerCase();
    const written = normalCommand(output.command);
    const builtIn = bySpelling(builtin, normalisePlatform(platform), written);
    const typed = builtIn?.command ?? written;
    const own =
      bySpelling(saved, normalisePlatform(platform), typed) ?? byIndex(platform, typed, output.hostname);
    return { command: (builtIn ?? own)?.command ?? typed, own: own?.parser, builtIn: builtIn?.parser };
  };
}
