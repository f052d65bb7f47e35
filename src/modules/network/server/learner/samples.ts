import { uniq, uniqBy } from "es-toolkit";
import { z } from "zod";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { spellAs } from "../../contract/device-commands.ts";
import { describeMixing, NewParser, type Refusal, type Trial } from "../../contract/parsers.ts";
import { tryTemplate } from "../parsers/parse.ts";
import { outputsOf, unparsedCommands } from "../snapshots/unparsed.ts";

export interface Sample {
  device: string;
  text: string;
}

export const Draft = NewParser.extend({
  text: z.string().optional().describe("Output that the user pasted, as one more sample"),
});
type Draft = z.infer<typeof Draft>;

export type Tested = { device: string } & (Trial | Refusal);

/** Each device's latest output of a command, however it was abbreviated, after any that the user pasted. */
export async function samplesOf(
  workspace: Workspace,
  { platform, command, text }: Omit<Draft, "template">,
): Promise<Sample[]> {
  const short = (await unparsedCommands(workspace)).filter(
    (each) => each.platform === platform && spellAs(each.command, command),
  );
  const spellings = uniq([command, ...short.map((each) => each.command)]);
  const stored = await Promise.all(spellings.map((spelling) => outputsOf(workspace, platform, spelling)));
  const samples = [
    { device: "pasted text", text: text ?? "" },
    ...uniqBy(stored.flat(), ({ device }) => device),
  ].filter((sample) => sample.text.trim());
  if (samples.length > 0) return samples;
  throw new ApiError(
    "not_found",
    `No output of "${command}" is stored for ${platform}. Take both from list_unparsed, or give the user's pasted output as text.`,
  );
}

export async function testOnSamples(workspace: Workspace, draft: Draft): Promise<Tested[]> {
  const samples = await samplesOf(workspace, draft);
  const trials = await tryTemplate(
    workspace,
    draft.template,
    samples.map(({ text }) => text),
  );
  return trials.map((trial, index) => ({ device: samples[index]?.device ?? "", ...trial }));
}

/** Why this sample's result prevents saving the template, if it does. */
export function faultOf(tested: Tested): string | undefined {
  if ("error" in tested) return tested.error;
  if (tested.mixed_at) return describeMixing(tested.mixed_at);
  const hasValue = tested.rows.some((row) => Object.values(row).some((value) => value?.length));
  return hasValue ? undefined : "The template finds no rows.";
}

/** Throws unless the template finds rows in every sample. */
export async function requirePassing(
  workspace: Workspace,
  draft: Draft,
): Promise<({ device: string } & Trial)[]> {
  const tested = await testOnSamples(workspace, draft);
  const failing = tested.find(faultOf);
  if (failing)
    throw new ApiError(
      "invalid_request",
      `Not saved. On ${failing.device}: ${faultOf(failing)} Mend it, and check with test_template.`,
    );
  return tested.filter((each) => "rows" in each);
}
