import { sortBy } from "es-toolkit";
import { z } from "zod";
import { Offset } from "../../../../core/engine/text-pages.ts";
import { defineTool } from "../../../../core/engine/tool.ts";
import { partOf, UNTRUSTED } from "../../../../core/engine/untrusted.ts";
import { clip, plural } from "../../../../shared/text.ts";
import { NETWORK_SCHEMA } from "../../contract/network.ts";
import { tableOf } from "../../contract/network-names.ts";
import { NewParser, type Trial, tabulate } from "../../contract/parsers.ts";
import { findSaved, saveParser } from "../parsers/add.ts";
import { reparse } from "../snapshots/reparse.ts";
import { unparsedCommands } from "../snapshots/unparsed.ts";
import { Draft, faultOf, requirePassing, samplesOf, type Tested, testOnSamples } from "./samples.ts";

const SAMPLES_SHOWN = 6;
const ROWS_SHOWN = 10;
const UNMATCHED_SHOWN = 8;
const ROW_CHARS = 300;

const listUnparsed = defineTool({
  name: "list_unparsed",
  description: "List the imported commands whose output has no parser, or whose parser failed.",
  schema: z.object({}),
  effect: "read",
  async run(_, context) {
    const rows = (await unparsedCommands(context)).map(({ platform, command, devices, reason }) => [
      platform,
      command,
      clip(devices.join(", "), ROW_CHARS),
      reason,
    ]);
    return { columns: ["platform", "command", "devices", "reason"], rows, row_count: rows.length };
  },
});

const readSamples = defineTool({
  name: "read_samples",
  description: "Read each device's stored output of a command, and the template saved for it, if any.",
  schema: NewParser.omit({ template: true }).extend({ offset: Offset }),
  effect: "read",
  async run({ offset, ...use }, context) {
    const samples = await samplesOf(context, use);
    const text = samples.map((sample) => `[device ${sample.device}]\n${sample.text}`).join("\n\n");
    const saved = offset === 0 ? await findSaved(context, use) : undefined;
    return {
      ...partOf({ text }, offset),
      samples: samples.length,
      saved_template: saved?.templates[0]?.text,
    };
  },
});

function reportOn(tested: Tested) {
  const about = { device: tested.device, fault: faultOf(tested) };
  if ("error" in tested) return about;
  const { rows, unmatched, unmatched_count } = tested;
  return {
    ...about,
    row_count: rows.length,
    ...tabulate(rows.slice(0, ROWS_SHOWN)),
    unmatched_count,
    unmatched: unmatched.slice(0, UNMATCHED_SHOWN).map(({ text }) => text),
  };
}

const testTemplate = defineTool({
  name: "test_template",
  description:
    "Run a TextFSM template on every sample of a command. Gives rows and unmatched lines for each, worst first.",
  schema: Draft,
  effect: "read",
  async run(draft, context) {
    const tested = await testOnSamples(context, draft);
    const worstFirst = sortBy(tested, [
      (each) => (faultOf(each) ? 0 : 1),
      (each) => ("rows" in each ? -each.unmatched_count : 0),
    ]);
    return {
      ...UNTRUSTED,
      samples_tested: tested.length,
      samples_failing: tested.filter(faultOf).length,
      samples: worstFirst.slice(0, SAMPLES_SHOWN).map(reportOn),
    };
  },
});

function describeRows({ device, rows, unmatched_count }: { device: string } & Trial): string {
  const shown = tabulate(rows.slice(0, ROWS_SHOWN));
  return [
    `${device}: ${plural(rows.length, "row")}, ${plural(unmatched_count, "line")} unmatched`,
    ...[shown.columns, ...shown.rows].map((cells) => clip(cells.join(" | "), ROW_CHARS)),
    ...(rows.length > ROWS_SHOWN ? ["…"] : []),
  ].join("\n");
}

const save = defineTool({
  name: "save_parser",
  description:
    "Save a template as the team's parser for a command. The user is shown its rows and asked to approve.",
  schema: Draft,
  effect: "teach",
  async approvalReason(draft, context) {
    const results = await requirePassing(context, draft);
    const verb = (await findSaved(context, draft)) ? "Replace the" : "Save a";
    return [
      `${verb} parser for "${draft.command}" on ${draft.platform}. It was tested on ${plural(results.length, "sample")}.`,
      ...results.slice(0, SAMPLES_SHOWN).map(describeRows),
    ].join("\n\n");
  },
  async run({ text, ...parser }, context) {
    // The gate has just called `approvalReason` with these arguments, so the template has passed.
    const { name } = await saveParser(context, parser);
    await reparse(context);
    return {
      saved: name,
      table: `${NETWORK_SCHEMA}.${tableOf(parser.command)}`,
      note: "Stored output has been parsed with it, and later imports will be.",
    };
  },
});

export const tools = [listUnparsed, readSamples, testTemplate, save];
