import { memoize } from "es-toolkit";
import { normalCommand } from "../../api/device-commands.ts";
import type { CommandOutput, ParsedRow, ParseOutcome, Parser, StandardRows } from "../../api/parsers.ts";
import { clip } from "../../api/text.ts";
import { chooserOf } from "./choose.ts";
import { at, attempt, fail, TemplateError } from "./errors.ts";
import { join } from "./join.ts";
import { Runaway } from "./regex/match.ts";
import { runTemplate } from "./run.ts";
import { readTemplate } from "./template.ts";

export function parseOutputs(parsers: Parser[], outputs: CommandOutput[]): ParseOutcome[] {
  const choose = chooserOf(parsers);
  const templateOf = memoize(readTemplate);
  // So that one bad template costs its budget once, and not once for each device.
  const runaways = new Set<Parser>();

  function rowsOf(parser: Parser, text: string): ParsedRow[] {
    if (runaways.has(parser))
      fail(`${parser.name} took too many steps on another output, and was not tried.`);
    const runs = parser.templates.map(({ name, text: source }) =>
      at(name, () => ({ ...templateOf(source), ...runTemplate(templateOf(source), text) })),
    );
    const { rows } = at(parser.name, () => runs.map(({ values, rows }) => ({ values, rows })).reduce(join));
    // A table with only its heading is a true answer. An error message is not.
    if (rows.length === 0 && text.trim() && !runs.some(({ recognised }) => recognised))
      fail(
        `${parser.name} matched no line. The output starts: ${clip(text.trim().replace(/\s+/g, " "), 120)}`,
      );
    return rows;
  }

  function tryParser(parser: Parser, text: string): ParsedRow[] | TemplateError {
    const rows = attempt(() => rowsOf(parser, text));
    if (rows instanceof Runaway && parser.origin !== "builtin") runaways.add(parser);
    return rows;
  }

  return outputs.map((output): ParseOutcome => {
    const choice = attempt(() => choose(output));
    if (choice instanceof TemplateError)
      return { status: "failed", command: normalCommand(output.command), reason: choice.message };
    const { command, own, builtIn } = choice;
    const ownRows = own && tryParser(own, output.text);
    const builtInRows = builtIn && tryParser(builtIn, output.text);
    const standard = Array.isArray(builtInRows)
      ? ({ kind: builtIn?.kind, rows: builtInRows } as StandardRows)
      : undefined;

    if (own && Array.isArray(ownRows))
      return { status: "parsed", command, parser: own.name, rows: ownRows, standard };
    const reason = [ownRows, builtInRows].find((rows) => rows instanceof TemplateError)?.message;
    if (builtIn && standard)
      return {
        status: "parsed",
        command,
        parser: builtIn.name,
        rows: standard.rows,
        standard,
        warning: reason,
      };
    return reason ? { status: "failed", command, reason } : { status: "no_parser", command };
  });
}
