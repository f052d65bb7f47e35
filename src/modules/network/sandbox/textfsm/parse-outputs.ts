import { memoize } from "es-toolkit";
import { clip, plural } from "../../../../shared/text.ts";
import { normalCommand } from "../../contract/device-commands.ts";
import {
  type CommandOutput,
  describeMixing,
  type ParsedRow,
  type ParseOutcome,
  type Parser,
} from "../../contract/parsers.ts";
import { finishedRows, textFor } from "./built-in-steps.ts";
import { chooserOf } from "./choose.ts";
import { at, attempt, fail, TemplateError } from "./errors.ts";
import { join } from "./join.ts";
import { Runaway } from "./regex/match.ts";
import { runTemplate } from "./run.ts";
import { standardRows } from "./standard.ts";
import { readTemplate } from "./template.ts";

interface Parsed {
  rows: ParsedRow[];
  lost: string[];
}

const quoted = (text: string): string => clip(text.trim().replace(/\s+/g, " "), 120);

const describeLoss = ([first, ...more]: string[]): string | undefined =>
  first &&
  `Part of the output was not understood, and is in no row. See "${quoted(first)}"${more.length > 0 ? `, and ${plural(more.length, "more place")}` : ""}.`;

export function parseOutputs(parsers: Parser[], outputs: CommandOutput[]): ParseOutcome[] {
  const choose = chooserOf(parsers);
  const templateOf = memoize(readTemplate);
  // A parser that ran out of steps is not tried again, so that it uses the budget once and not once for each device.
  const runaways = new Set<Parser>();

  function rowsOf(parser: Parser, text: string): Parsed {
    if (runaways.has(parser))
      fail(`${parser.name} took too many steps on another output, and was not tried.`);
    const runs = parser.templates.map(({ name, text: source }) =>
      at(name, () => ({ ...templateOf(source), ...runTemplate(templateOf(source), text) })),
    );
    const { rows } = at(parser.name, () => runs.map(({ values, rows }) => ({ values, rows })).reduce(join));
    const mixedAt = runs.find(({ mixed_at }) => mixed_at)?.mixed_at;
    if (mixedAt) fail(`${parser.name}: ${describeMixing(mixedAt)}`);
    // No rows is a valid result if a line such as the heading matched. If none did, the text may be an error message.
    if (rows.length === 0 && text.trim() && !runs.some(({ recognised }) => recognised))
      fail(`${parser.name} matched no line. The output starts: ${quoted(text)}`);
    const lost = runs.flatMap((run) => run.lost);
    if (rows.length === 0 && lost[0]) fail(`${parser.name} understood no record. See "${quoted(lost[0])}".`);
    return { rows: finishedRows(parser, rows), lost };
  }

  function tryParser(parser: Parser, text: string): Parsed | TemplateError {
    const rows = attempt(() => rowsOf(parser, textFor(parser, text)));
    if (rows instanceof Runaway && parser.origin !== "builtin") runaways.add(parser);
    return rows;
  }

  return outputs.map((output): ParseOutcome => {
    const choice = attempt(() => choose(output));
    if (choice instanceof TemplateError)
      return { status: "failed", command: normalCommand(output.command), reason: choice.message };
    const { command, own, builtIn } = choice;
    const tried = [own, builtIn].map((parser) => parser && tryParser(parser, output.text));
    const [byOwn, byBuiltIn] = tried.map((parsed) => (parsed instanceof TemplateError ? undefined : parsed));
    const [ownFault, builtInFault] = tried.map((parsed) =>
      parsed instanceof TemplateError ? parsed.message : undefined,
    );
    // If the built-in parser failed, an imported one must not displace the last output that filled the tables.
    if (builtInFault && own?.origin === "imported")
      return { status: "failed", command, reason: builtInFault };
    const [parser, parsed] = byOwn ? [own, byOwn] : [builtIn, byBuiltIn];
    if (!parser || !parsed) {
      const reason = ownFault ?? builtInFault;
      return reason ? { status: "failed", command, reason } : { status: "no_parser", command };
    }
    return {
      status: "parsed",
      command,
      parser: parser.name,
      rows: parsed.rows,
      standard: builtIn && byBuiltIn && standardRows(builtIn, byBuiltIn.rows),
      warning: ownFault,
      loss: describeLoss(byBuiltIn?.lost ?? []) ?? describeLoss(parsed.lost) ?? builtInFault,
    };
  });
}
