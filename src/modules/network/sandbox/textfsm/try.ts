import type { Refusal, TemplateFolder, Trial } from "../../contract/parsers.ts";
import { attempt, TemplateError } from "./errors.ts";
import { readFolder } from "./folder.ts";
import { Runaway } from "./regex/match.ts";
import { runTemplate } from "./run.ts";
import { readTemplate } from "./template.ts";

const orRefusal = <T>(outcome: T | TemplateError): T | Refusal =>
  outcome instanceof TemplateError ? { error: outcome.message } : outcome;

export function tryTemplate(source: string, texts: string[]): (Trial | Refusal)[] | Refusal {
  const template = attempt(() => readTemplate(source));
  if (template instanceof TemplateError) return orRefusal<never>(template);
  const trials: (Trial | Refusal)[] = [];
  for (const text of texts) {
    const run = attempt(() => runTemplate(template, text));
    if (run instanceof Runaway) return { error: run.message };
    trials.push(orRefusal(run));
  }
  return trials;
}

export const readTemplateFolder = (zip: Uint8Array): TemplateFolder | Refusal =>
  orRefusal(attempt(() => readFolder(zip)));
